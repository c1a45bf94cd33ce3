"""Backpropagation through a trace, by hand."""

from evobalance.sim.jit.kernel import inlined, kernel
from evobalance.sim.jit.lanes import Lanes, row_of, scaled, set_row, where_positive, zeros
from evobalance.strategies.network.weighing import TracingNetwork


@kernel
def backpropagate(network: TracingNetwork, first: int, last: int) -> None:
    """Add to the gradient what these terms give by their weights. They begin with a context."""
    start = network.terms[first - 1].end if first > 0 else 0
    context, for_context, context_start, context_end = zeros(), zeros(), start, start
    for number in range(first, last):
        term = network.terms[number]
        if term.is_context:
            _spread(network, context_start, context_end, for_context, for_context)
            context, for_context = _sum(network, start, term.end, False), zeros()
            context_start, context_end = start, term.end
        elif term.weight != 0 and term.end > start:
            effects, signals = _sum(network, start, term.end, True), context + _sum(network, start, term.end, False)
            for_signals = where_positive(signals, scaled(effects, term.weight))
            _spread(network, start, term.end, where_positive(signals, scaled(signals, term.weight)), for_signals)
            for_context += for_signals
        start = term.end
    _spread(network, context_start, context_end, for_context, for_context)


@inlined
def _sum(network: TracingNetwork, start: int, end: int, of_effects: bool) -> Lanes:
    total = zeros()
    for place in range(start, end):
        row = network.trace_rows[place]
        if (network.is_effect[row] != 0) == of_effects:
            total += scaled(row_of(network.rows, row), network.trace_values[place])
    return total


@inlined
def _spread(network: TracingNetwork, start: int, end: int, for_effects: Lanes, for_signals: Lanes) -> None:
    for place in range(start, end):
        row = network.trace_rows[place]
        lanes = scaled(for_effects if network.is_effect[row] else for_signals, network.trace_values[place])
        set_row(network.gradient, row, row_of(network.gradient, row) + lanes)
