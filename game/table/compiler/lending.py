"""Teaches numba to pass the table by reference.

numba passes a tuple by value, and an array as seven words or more, so each call to a rule would copy some
two hundred words, and compiling would take minutes. Here a NamedTuple becomes one pointer, and an array its
address and shape. Nothing is counted or owned: it is all on loan from the entry point's arguments.

So compiled rules may read a tuple's fields, and index, assign, `len` and `.shape` an array, and no more.
A negative index does not wrap round; NUMBA_BOUNDSCHECK=1 reports it.
"""

import operator
import zlib
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload,
    register_model,
)

from game.table.compiler.compiling import copy_row, lowest_bit, prefetch

_INDICES = (types.Integer, types.IntEnumMember, types.BaseTuple)
_CACHE_LINE = 64


class LentTuple(types.Type):
    def __init__(self, whole: Any) -> None:
        self.whole = whole
        super().__init__(f"Lent{whole.instance_class.__module__}.{whole.instance_class.__name__}")

    @property
    def key(self) -> Any:
        return self.whole


class LentArray(types.Type):
    def __init__(self, dtype: Any, ndim: int) -> None:
        self.dtype, self.ndim = dtype, ndim
        # A record's own name spells out every field, and would bloat each symbol that mentions it.
        super().__init__(f"Lent{ndim}d{zlib.crc32(str(dtype).encode()):x}")

    @property
    def key(self) -> Any:
        return self.dtype, self.ndim


class LentRecord(types.Record):
    """A row of a lent array. It differs from any record only in its short name."""

    def __init__(self, record: Any) -> None:
        super().__init__(
            [(name, field._asdict()) for name, field in record.fields.items()], record.size, record.aligned
        )
        self.name = f"Lent{zlib.crc32(str(record).encode()):x}"


register_model(LentRecord)(models.RecordModel)


@register_model(LentTuple)
class _TupleModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lent: LentTuple) -> None:
        super().__init__(manager, lent, manager.lookup(lent.whole).get_value_type().as_pointer())


@register_model(LentArray)
class _ArrayModel(models.PrimitiveModel):
    """The address, and then the shape."""

    def __init__(self, manager: Any, lent: LentArray) -> None:
        address = manager.lookup(lent.dtype).get_data_type().as_pointer()
        super().__init__(manager, lent, ir.LiteralStructType([address, *[cgutils.intp_t] * lent.ndim]))


def _lent(kind: Any) -> Any:
    if isinstance(kind, types.Array):
        if kind.layout != "C":
            raise TypeError("Compiled rules need contiguous arrays.")
        return LentArray(LentRecord(kind.dtype) if isinstance(kind.dtype, types.Record) else kind.dtype, kind.ndim)
    return LentTuple(kind) if isinstance(kind, types.BaseNamedTuple) else kind


def door(entry: Callable[..., None]) -> Callable[..., None]:
    """The one function that is compiled with a cache: it lends its arguments to a ruleset's entry point."""

    def enter(table: Any, router: Any, field: Any, first: int, second: int, turns: int) -> None:
        entry(_lend(table), _lend(router), _lend(field), first, second, turns)

    return enter


@intrinsic
def _lend(_: Any, whole: Any) -> Any:
    """A NamedTuple by reference. It lasts until the function that calls this returns."""

    def lend(context: Any, builder: Any, sig: Any, values: Any) -> Any:
        pointer = cgutils.alloca_once_value(builder, values[0])
        # No instructions, but the optimiser cannot see through them, and so moves no `_unchanging` load ahead of them.
        kind = ir.FunctionType(pointer.type, [pointer.type])
        return builder.asm(kind, "", "=r,0,~{memory}", [pointer], side_effect=True)

    return _lent(whole)(whole), lend


def _unchanging(builder: Any, pointer: Any) -> Any:
    """Load part of a lent tuple. No rule can change one, so it need not be read again after each write to an array."""
    load = builder.load(pointer)
    load.set_metadata("invariant.load", builder.module.add_metadata([]))
    return load


@intrinsic
def _trailing_zeros(_: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, sig, values: builder.cttz(values[0], cgutils.true_bit)


overload(lowest_bit)(lambda bits: lambda bits: _trailing_zeros(bits))


@intrinsic
def _prefetch(_: Any, record: Any) -> Any:
    def fetch(context: Any, builder: Any, sig: Any, values: Any) -> Any:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, record.size, _CACHE_LINE):
            address = cgutils.pointer_add(builder, values[0], offset, cgutils.voidptr_t)
            # To be read, kept in every cache, as data.
            builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])
        return context.get_dummy_value()

    return types.none(record), fetch


overload(prefetch)(lambda record: lambda record: _prefetch(record))


@intrinsic
def _copy_record(_: Any, target: Any, source: Any) -> Any:
    def copy(context: Any, builder: Any, sig: Any, values: Any) -> Any:
        builder.store(builder.load(values[1]), values[0])
        return context.get_dummy_value()

    return (types.none(target, source), copy) if target == source else None


overload(copy_row)(
    lambda target, row, source, source_row: (
        lambda target, row, source, source_row: _copy_record(target[row], source[source_row])
    )
)


@infer_getattr
class _TupleFields(AttributeTemplate):
    key = LentTuple

    def generic_resolve(self, lent: LentTuple, name: str) -> Any:
        return _lent(lent.whole[lent.whole.fields.index(name)]) if name in lent.whole.fields else None


@lower_getattr_generic(LentTuple)
def _field(context: Any, builder: Any, lent: LentTuple, pointer: Any, name: str) -> Any:
    place = lent.whole.fields.index(name)
    kind, field = lent.whole[place], cgutils.gep_inbounds(builder, pointer, 0, place)
    if not isinstance(kind, types.Array):
        return field if isinstance(kind, types.BaseNamedTuple) else _unchanging(builder, field)
    position = context.data_model_manager[kind].get_field_position
    words = [cgutils.gep_inbounds(builder, field, 0, position("data"))]
    words += [cgutils.gep_inbounds(builder, field, 0, position("shape"), axis) for axis in range(kind.ndim)]
    return cgutils.make_anonymous_struct(builder, [_unchanging(builder, word) for word in words])


@infer_getattr
class _ArrayFields(AttributeTemplate):
    key = LentArray

    def resolve_shape(self, lent: LentArray) -> Any:
        return types.UniTuple(types.intp, lent.ndim)


@lower_getattr(LentArray, "shape")
def _shape(context: Any, builder: Any, lent: LentArray, array: Any) -> Any:
    return cgutils.pack_array(builder, [builder.extract_value(array, 1 + axis) for axis in range(lent.ndim)])


@infer_global(len)
class _Length(AbstractTemplate):
    def generic(self, given: Any, _: Any) -> Any:
        return signature(types.intp, *given) if isinstance(given[0], LentArray) else None


@lower_builtin(len, LentArray)
def _length(context: Any, builder: Any, sig: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


def _whole_index(lent: Any, index: Any) -> Any:
    """The type that an index is converted to, or None unless it picks one item of a lent array."""
    if not isinstance(lent, LentArray) or not isinstance(index, _INDICES):
        return None
    if isinstance(index, types.BaseTuple):
        return types.UniTuple(types.intp, lent.ndim) if len(index) == lent.ndim > 1 else None
    return types.intp if lent.ndim == 1 else None


@infer_global(operator.getitem)
class _Get(AbstractTemplate):
    def generic(self, given: Any, _: Any) -> Any:
        index = _whole_index(*given)
        return None if index is None else signature(given[0].dtype, given[0], index)


@infer_global(operator.setitem)
class _Set(AbstractTemplate):
    def generic(self, given: Any, _: Any) -> Any:
        index = _whole_index(*given[:2])
        return None if index is None else signature(types.none, given[0], index, given[0].dtype)


def _address(context: Any, builder: Any, lent: LentArray, array: Any, index: Any) -> Any:
    offset = None
    for axis, step in enumerate([index] if lent.ndim == 1 else cgutils.unpack_tuple(builder, index)):
        extent = builder.extract_value(array, 1 + axis)
        if config.BOUNDSCHECK:
            with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", step, extent)):
                context.call_conv.return_user_exc(builder, IndexError, (f"out of bounds in {builder.function.name}",))
        offset = step if offset is None else builder.add(builder.mul(offset, extent), step)
    return builder.gep(builder.extract_value(array, 0), [offset])


@lower_builtin(operator.getitem, LentArray, types.Any)
def _get(context: Any, builder: Any, sig: Any, values: Any) -> Any:
    kind, address = sig.return_type, _address(context, builder, sig.args[0], *values)
    if isinstance(kind, LentRecord):
        return address
    return _load(context, builder, kind, address, sig.args[0].name)


@lower_builtin(operator.setitem, LentArray, types.Any, types.Any)
def _set(context: Any, builder: Any, sig: Any, values: Any) -> Any:
    _store(
        context, builder, sig.args[2], values[2], _address(context, builder, sig.args[0], *values[:2]), sig.args[0].name
    )
    return context.get_dummy_value()


@lower_getattr_generic(LentRecord)
def _get_field(context: Any, builder: Any, record: LentRecord, row: Any, name: str) -> Any:
    address = cgutils.get_record_member(builder, row, record.offset(name), context.get_data_type(record.typeof(name)))
    return _load(context, builder, record.typeof(name), address, f"{record.name}.{name}")


@lower_setattr_generic(LentRecord)
def _set_field(context: Any, builder: Any, sig: Any, values: Any, name: str) -> None:
    record, kind = sig.args[0], sig.args[0].typeof(name)
    address = cgutils.get_record_member(builder, values[0], record.offset(name), context.get_data_type(kind))
    _store(
        context, builder, kind, context.cast(builder, values[1], sig.args[1], kind), address, f"{record.name}.{name}"
    )


def _load(context: Any, builder: Any, kind: Any, address: Any, place: str) -> Any:
    return context.data_model_manager[kind].from_data(builder, _set_apart(builder, builder.load(address), place))


def _store(context: Any, builder: Any, kind: Any, value: Any, address: Any, place: str) -> None:
    _set_apart(builder, builder.store(context.data_model_manager[kind].as_data(builder, value), address), place)


def _set_apart(builder: Any, access: Any, place: str) -> Any:
    """Tell the optimiser that a write to one field, or one kind of array, cannot change another."""
    node, start = builder.module.add_metadata, cgutils.intp_t(0)
    kind = node([place, node(["rules"]), start])
    access.set_metadata("tbaa", node([kind, kind, start]))
    return access
