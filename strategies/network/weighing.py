"""Summing a network's rows, and keeping a trace of the sums for training."""

from typing import Annotated

import numpy as np

from evobalance.sim.jit.kernel import inlined, kernel, only_for
from evobalance.sim.jit.lanes import Lanes, Rows, combine, dot, row_of, where_positive, write_floats
from evobalance.sim.jit.record import WIDTH, Record
from evobalance.sim.rulebook import Flag
from evobalance.sim.state import Long
from evobalance.strategies.rows import MAX_ROWS

TRACE_SIZE, MAX_TERMS = 1 << 19, 1 << 15


class Network(Record, whole_lines=True):
    rows: Annotated[Rows, np.float32, (MAX_ROWS, WIDTH)]
    page: Long  # the first row of the page in use


class Term(Record):
    """A stretch of the trace: one `worth_of`, or the signals that those after it have in common."""

    end: Long
    is_context: Flag
    subject: Long  # an animal or a player
    estimate: Annotated[float, np.float64]
    weight: Annotated[float, np.float64]  # the gradient of its worth


class Trace(Record, whole_lines=True):
    """While `tracing`, every weighed number is kept with its row."""

    gradient: Annotated[Rows, np.float32, (MAX_ROWS, WIDTH)]
    tracing: Flag
    traced: Long
    term_count: Long
    terms: Annotated[list[Term], Term.DTYPE, (MAX_TERMS,)]
    trace_rows: Annotated[list[int], np.uint16, (TRACE_SIZE,)]
    trace_values: Annotated[list[float], np.float32, (TRACE_SIZE,)]
    is_effect: Annotated[list[bool], np.uint8, (MAX_ROWS,)]


class TracingNetwork(Trace, Network, whole_lines=True):
    pass


@inlined
def worth_of(effects: Lanes, signals: Lanes) -> float:
    """Weighed effects, each shifted by the hidden units that the weighed signals switch on."""
    return dot(effects, where_positive(signals, signals))


@inlined
def weigh(network: Network, row: int, values: tuple[float, ...]) -> Lanes:
    _trace(network, network.page + row, values)
    return combine(network.rows, network.page + row, values)


@inlined
def weigh_one(network: Network, row: int) -> Lanes:
    _trace(network, network.page + row, (1.0,))
    return row_of(network.rows, network.page + row)


@only_for(Trace)
def _trace(network: Trace, row: int, values: tuple[float, ...]) -> None:
    if network.tracing:
        write_floats(network.trace_values, network.traced, values)
        _finish_trace(network, row, len(values))


@kernel
def _finish_trace(network: Trace, row: int, count: int) -> None:
    """Give the values just written their rows, and leave out the zeros."""
    start = end = network.traced
    for place in range(count):
        value = network.trace_values[start + place]
        network.trace_rows[end], network.trace_values[end] = row + place, value
        end += value != 0
    network.traced = end


@only_for(Trace)
def end_context(network: Trace) -> None:
    if network.tracing:
        _end_term(network, True, 0, 0.0)


@only_for(Trace)
def end_term(network: Trace, subject: int, estimate: float) -> None:
    if network.tracing:
        _end_term(network, False, subject, estimate)


@kernel
def _end_term(network: Trace, is_context: bool, subject: int, estimate: float) -> None:
    term = network.terms[network.term_count]
    term.end, term.is_context, term.subject, term.estimate = network.traced, is_context, subject, estimate
    term.weight = 0.0
    network.term_count += 1
