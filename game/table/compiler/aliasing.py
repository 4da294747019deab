"""Tells the optimiser which memory is which.

numba lets it assume that any write may change anything, so after each one it reads every array's address and every
field again. Here each load and store is tagged: with its record and field, its kind of array, or as part of a tuple.
"""

import zlib
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_getattr_generic, lower_setattr_generic, models, register_model


class LentRecord(types.Record):
    """A row of a lent array."""

    def __init__(self, record: Any) -> None:
        fields = [(name, field._asdict()) for name, field in record.fields.items()]
        super().__init__(fields, record.size, record.aligned)
        self.name = f"Lent{zlib.crc32(str(record).encode()):x}"


register_model(LentRecord)(models.RecordModel)


def load(builder: Any, address: Any, tag: str) -> Any:
    return _tagged(builder.module, builder.load(address), tag)


def store(builder: Any, value: Any, address: Any, tag: str) -> None:
    _tagged(builder.module, builder.store(value, address), tag)


def _tagged(module: Any, access: Any, tag: str) -> Any:
    kind = module.add_metadata([tag, module.add_metadata(["lent"]), cgutils.intp_t(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, cgutils.intp_t(0)]))
    return access


def _address(context: Any, builder: Any, record: LentRecord, row: Any, name: str) -> Any:
    return cgutils.get_record_member(builder, row, record.offset(name), context.get_data_type(record.typeof(name)))


@lower_getattr_generic(LentRecord)
def _get(context: Any, builder: Any, record: LentRecord, row: Any, name: str) -> Any:
    stored = load(builder, _address(context, builder, record, row, name), f"{record}.{name}")
    return context.data_model_manager[record.typeof(name)].from_data(builder, stored)


@lower_setattr_generic(LentRecord)
def _set(context: Any, builder: Any, sig: Any, values: Any, name: str) -> None:
    record, kind = sig.args[0], sig.args[0].typeof(name)
    value = context.data_model_manager[kind].as_data(builder, context.cast(builder, values[1], sig.args[1], kind))
    store(builder, value, _address(context, builder, record, values[0], name), f"{record}.{name}")
