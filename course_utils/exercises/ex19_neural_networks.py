"""The exercises of lesson 19."""

from typing import Any

import numpy as np
from scipy.special import softmax

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, close, function, value


def _two_layers(features: int, units: int, outputs: int) -> dict[str, Any]:
    rng = np.random.default_rng(features)
    shapes = {"W1": (features, units), "b1": (units,), "W2": (units, outputs), "b2": (outputs,)}
    return {name: rng.normal(size=shape).round(1) for name, shape in shapes.items()}


value(
    "19.count_parameters",
    2260,
    hints=[
        "A unit has one weight for each of its inputs, and one bias.",
        "A hidden unit has 64 inputs, and an output has 30.",
    ],
    mistakes={
        "Besides its weights, each of the 40 units has a bias of its own.": 2220,
        "The outputs have biases as well.": 2250,
        "A weight joins two neighbouring layers. You counted the routes through all three.": 19200,
    },
    explanation=r"$(64 + 1) \times 30 + (30 + 1) \times 10 = 1950 + 310 = 2260$.",
)


@function(
    "19.collapse",
    cases=[_two_layers(2, 2, 2), _two_layers(3, 4, 2), _two_layers(4, 2, 1)],
    hints=[
        "Substitute $A_1 = XW_1 + b_1$ into $A_1 W_2 + b_2$, and multiply out.",
        "What multiplies $X$ is the new $W$. All the rest is the new $b$.",
    ],
    mistakes={
        "The first bias passes through W2 before the second is added.": lambda W1, b1, W2, b2: (
            W1 @ W2,
            b1 + b2,
        ),
        "The first layer's bias has been lost.": lambda W1, b1, W2, b2: (W1 @ W2, b2),
        "A bias is added to rows, so b1 goes on the left of W2.": lambda W1, b1, W2, b2: (
            W1 @ W2,
            W2 @ b1 + b2,
        ),
        "Examples are rows, so X meets W1 first, and W1 goes on the left.": lambda W1, b1, W2, b2: (
            W2 @ W1,
            b1 @ W2 + b2,
        ),
    },
    explanation="$(XW_1 + b_1)W_2 + b_2 = X(W_1 W_2) + (b_1 W_2 + b_2)$. Repeating this reduces "
    "any number of linear layers to one, which cannot compute XOR.",
)
def collapse(W1: Array, b1: Array, W2: Array, b2: Array) -> tuple[Array, Array]:
    return W1 @ W2, b1 @ W2 + b2


value(
    "19.backward_by_hand",
    [[0, 2], [0, -1]],
    hints=[
        "Forwards: $Z_1 = xW_1 = (-1, 3)$, so $A_1 = (0, 3)$ and the score is 0.",
        r"Backwards: $\Delta_2 = 0.5 - 0$. Multiply by the output's weights, then by each ReLU's "
        "slope, and then use (3).",
    ],
    mistakes={
        "The first unit is off, so its slope is 0 and nothing passes back.": [[5, 2], [-2.5, -1]],
        "That is the transpose. W has a row for each feature.": [[0, 0], [2, -1]],
        "The class is 0, so the residual p − y is +0.5.": [[0, -2], [0, 1]],
        "On its way back the residual is multiplied by the output's weight.": [[0, 1], [0, -0.5]],
        "A ReLU that is on has slope 1. You multiplied by its value.": [[0, 6], [0, -3]],
    },
    explanation=r"$Z_1 = (-1, 3)$, $A_1 = (0, 3)$ and the score is 0, so $\Delta_2 = 0.5$. Then "
    r"$\Delta_1 = (2.5, 1) \odot (0, 1) = (0, 1)$, and $x^\top \Delta_1$ has the rows "
    r"$2 \times (0, 1)$ and $-1 \times (0, 1)$.",
)

choice(
    "19.equal_start",
    "b",
    hints=[
        "Compare two hidden units' columns of $A_1$.",
        r"Their outgoing weights are equal too. By (4), how do their columns of $\Delta_1$ differ?",
    ],
    mistakes={
        "a": "The hidden values and the output weights are no longer zero, so gradients do flow.",
        "c": "The examples differ from each other, but every unit sees the same ones.",
        "d": "Weights in different layers, or from different features, have different inputs.",
    },
    explanation="Units with equal weights, in and out, have equal values and equal gradients, so "
    "they are still equal after the step. The network is no better than one with a single unit. "
    "A random start breaks this symmetry.",
)

value(
    "19.first_adam_step",
    [-0.01, 0.01, 0],
    match=close(5e-3, 1e-9),
    hints=[
        r"After one step with slope $d$, $u = (1 - \beta_1)d$ and $v = (1 - \beta_2)d^2$.",
        r"Put those into (5) with $t = 1$. Apart from $\varepsilon$, what is $d/\sqrt{d^2}$?",
    ],
    mistakes={
        "That is plain descent. Adam divides by the root of v.": [-4, 0.0002, 0],
        "That is uphill. The move is subtracted.": [0.01, -0.01, 0],
        "Both averages start at zero: include the factor that corrects for it.": [
            -0.0316,
            0.0316,
            0,
        ],
        "With a slope of 0, u is 0, and ε keeps the quotient at 0.": [-0.01, 0.01, -0.01],
    },
    explanation=r"The factors cancel and leave $-\alpha d/|d|$, so each parameter with a slope "
    r"moves by $\alpha$, although one slope is 20,000 times the other. Adam's $\alpha$ is a "
    "distance, and multiplying the cost by a constant hardly changes its path.",
)


def _slipped(slope: Any, target: float = 1) -> Any:
    def gradient(x: Array, k: int, W1: Array, b1: Array, W2: Array, b2: Array) -> Any:
        z = x @ W1 + b1
        delta = softmax(np.tanh(z) @ W2 + b2) - target * np.eye(len(b2))[k]
        return W1 @ (W2 @ delta * slope(z))

    return gradient


@function(
    "19.input_gradient",
    cases=[
        {"x": np.array([1.0, -0.5]), "k": 0, **_two_layers(2, 3, 2)},
        {"x": np.array([0.2, 0, 0.7]), "k": 2, **_two_layers(3, 2, 4)},
        {"x": np.array([0.5, 1, -1, 0.1]), "k": 1, **_two_layers(4, 5, 3)},
    ],
    hints=[
        "Run forwards to get $a$ and $p$. The gradient at the scores is $p$, less 1 at entry $k$.",
        "Use (4) to reach the hidden sums. Then go back through $W_1$, where there is no $f$.",
    ],
    mistakes={
        "Going back through tanh multiplies by its slope, 1 − a².": _slipped(np.ones_like),
        "The slope is 1 − a², with a = tanh(z). You used z itself.": _slipped(lambda z: 1 - z**2),
        "a(1 − a) is the sigmoid's slope. That of tanh is 1 − a².": _slipped(
            lambda z: np.tanh(z) * (1 - np.tanh(z))
        ),
        "The gradient at the scores is p with 1 taken from entry k.": _slipped(
            lambda z: 1 - np.tanh(z) ** 2, target=0
        ),
    },
    explanation=r"$\nabla_x J = \Delta_1 W_1^\top$, which is (4) with no activation. An image "
    "nudged along this gradient until it is misread is called an adversarial example.",
)
def input_gradient(x: Array, k: int, W1: Array, b1: Array, W2: Array, b2: Array) -> Array:
    a = np.tanh(x @ W1 + b1)
    delta = softmax(a @ W2 + b2)
    delta[k] -= 1
    return np.asarray((delta @ W2.T * (1 - a**2)) @ W1.T)
