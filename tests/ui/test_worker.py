import pytest

from game.core.faults import Refusal
from game.ui.worker import Enquiry, Worker


def drain(worker):
    while worker.pending:
        worker.deliver(wait=1)
    worker.stop()


def test_a_question_that_keeps_changing_is_asked_in_its_first_and_last_forms_only():
    worker, asked = Worker(print), []
    enquiry = Enquiry(worker)
    for n in (*range(50), 49):
        enquiry.ask(n, lambda n=n: asked.append(n) or n)
    drain(worker)
    assert (asked, enquiry.answer) == ([0, 49], 49)


def test_the_answer_to_a_dropped_question_never_arrives():
    worker = Worker(print)
    enquiry = Enquiry(worker)
    enquiry.ask("sight", lambda: "clear")
    enquiry.drop()
    drain(worker)
    assert enquiry.answer is None


def test_a_refusal_and_a_fault_each_reach_their_own_handler():
    faults, refusals = [], []
    worker = Worker(faults.append)

    def refuse():
        raise Refusal("No.")

    worker.run(refuse, print, refusals.append)
    worker.run(lambda: 1 / 0, print, refusals.append)
    drain(worker)
    assert ([type(each) for each in refusals], [type(each) for each in faults]) == ([Refusal], [ZeroDivisionError])


def test_a_bug_in_taking_one_result_loses_none_of_the_others():
    worker, taken = Worker(print), []
    worker.run(int, lambda zero: 1 / zero)
    worker.run(int, taken.append)
    worker.stop()
    with pytest.raises(ZeroDivisionError):
        worker.deliver()
    worker.deliver()
    assert (taken, worker.pending) == ([0], 0)
