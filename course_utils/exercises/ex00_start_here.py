"""The exercises of lesson 00."""

from course_utils.exercises import function


@function(
    "00.average_miss",
    cases=[
        {"predicted": [5], "actual": [2]},
        {"predicted": [1, 9], "actual": [4, 6]},
        {"predicted": [2.5, 0, -1, 5], "actual": [3, 0, 4, 1.5]},
    ],
    hints=[
        "`for p, a in zip(predicted, actual):` walks along two lists together.",
        "The size of one miss is `abs(p - a)`. Add these up, then divide by `len(actual)`.",
    ],
    mistakes={
        "Misses above and below the line are cancelling. Take the size of each with abs before "
        "you add them.": lambda p, a: (sum(p) - sum(a)) / len(a),
        "Your misses still have their signs, so they cancel. Take abs of each one.": lambda p, a: (
            (sum(a) - sum(p)) / len(a)
        ),
        "abs is applied after the misses have already cancelled. "
        "Apply it to each miss.": lambda p, a: abs(sum(p) - sum(a)) / len(a),
        "That is the total miss. An average divides by the number of examples.": lambda p, a: sum(
            abs(u - v) for u, v in zip(p, a, strict=True)
        ),
        "Only the first pair is counted. Is the return inside the loop?": lambda p, a: (
            abs(p[0] - a[0]) / len(a)
        ),
    },
    explanation="Taking the size of each miss first stops a miss of +3 from hiding a miss of −3.",
)
def average_miss(predicted: list[float], actual: list[float]) -> float:
    misses = [abs(p - a) for p, a in zip(predicted, actual, strict=True)]
    return sum(misses) / len(misses)
