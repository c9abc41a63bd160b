"""The random surfer's walk, with its browser cache, on dice that are thrown beforehand."""

import numpy as np

from footpath.algorithms.compiled import inlined, kernel

# What a visitor does at one step.
JUMP, CLICK, CLICK_EARLIER, CLICK_BEHIND = range(4)


@kernel
def walk(
    link_offsets: np.ndarray,
    targets: np.ndarray,
    cumulative_weights: np.ndarray,
    groups: np.ndarray,
    step_offsets: np.ndarray,
    moves: np.ndarray,
    link_dice: np.ndarray,
    back_dice: np.ndarray,
    cached: np.ndarray,
    reach: float,
) -> tuple[np.ndarray, np.ndarray]:
    """For each step, the page that it requests (-1: none) and the step it came from (-1: none).

    The links' last row lists the start pages. `cumulative_weights` has a row for each group.
    """
    start_row = len(link_offsets) - 2
    pages = np.full(len(moves), -1, np.int32)
    parents = np.full(len(moves), -1, np.int64)
    last_requested = np.full(start_row, -1, np.int64)
    history = np.empty(len(moves), np.int64)
    earlier = np.empty(len(moves), np.int64)
    for visitor in range(len(groups)):
        weights = cumulative_weights[groups[visitor]]
        first, seen, current = step_offsets[visitor], 0, -1
        for step in range(first, step_offsets[visitor + 1]):
            source = -1 if moves[step] == JUMP else current
            if source >= 0:
                stuck = link_offsets[pages[source]] == link_offsets[pages[source] + 1]
                count = 0
                if moves[step] == CLICK_BEHIND:
                    behind = parents[current]
                    while behind >= 0:
                        earlier[count] = behind
                        count += 1
                        behind = parents[behind]
                elif moves[step] == CLICK_EARLIER or stuck:
                    for place in range(seen - 1, -1, -1):
                        if history[place] != current:
                            earlier[count] = history[place]
                            count += 1
                if count:
                    source = earlier[_distance(back_dice[step], count, reach)]
            row = start_row if source < 0 else pages[source]
            if link_offsets[row] == link_offsets[row + 1]:
                continue
            page = targets[
                _link(weights, link_offsets[row], link_offsets[row + 1], link_dice[step])
            ]
            known = last_requested[page]
            # Asking again for the page last requested would be a reload, which is no page view.
            if known >= first and (cached[step] or known == history[seen - 1]):
                current = known
            else:
                pages[step], parents[step] = page, source
                current = last_requested[page] = history[seen] = step
                seen += 1
    return pages, parents


@inlined
def _distance(die: float, count: int, reach: float) -> int:
    """One of `count` places, each `reach` times as likely as the one before it."""
    if reach >= 1:
        return int(die * count)
    if reach <= 0:
        return 0
    return min(int(np.log(1 - die * (1 - reach ** float(count))) / np.log(reach)), count - 1)


@inlined
def _link(cumulative_weights: np.ndarray, low: int, high: int, die: float) -> int:
    mark = cumulative_weights[low] + die * (cumulative_weights[high] - cumulative_weights[low])
    while high - low > 1:
        middle = (low + high) // 2
        if cumulative_weights[middle] <= mark:
            low = middle
        else:
            high = middle
    return low
