"""The exercises of lesson 04."""

from fractions import Fraction

import numpy as np

from course_utils.algorithms.arrays import Array
from course_utils.exercises import choice, function, three_figures, value

value(
    "04.product_by_hand",
    2100,
    hints=[
        "It is a product of $x^2$ and $(2x - 1)^3$. The second factor needs the chain rule.",
        "The second factor's derivative is $3(2x - 1)^2$ times the derivative of $2x - 1$.",
    ],
    mistakes={
        "The chain rule also multiplies by the derivative of the inside, which is 2.": 1425,
        "The derivative of a product is not the product of the derivatives.": 900,
        "That is the value of the function. We want its slope.": 1125,
    },
    explanation=r"The derivative is $2x(2x - 1)^3 + x^2 \cdot 3(2x - 1)^2 \cdot 2$. "
    r"At $x = 3$ that is $6 \cdot 125 + 9 \cdot 150 = 2100$.",
)


@function(
    "04.penalty_slope",
    cases=[{"theta": 0.5, "x": 2.0}, {"theta": -1.0, "x": 3.0}, {"theta": 2.0, "x": -0.25}],
    hints=[
        r"There are three layers: $\log(\cdot)$, then $1 + \exp(\cdot)$, then $-\theta x$.",
        r"Multiply their slopes, each taken at its own input. Treat $x$ as a constant.",
    ],
    mistakes={
        "The innermost layer, −θx, has slope −x. Its minus sign is missing.": lambda t, x: (
            x / (1 + np.exp(t * x))
        ),
        "The innermost layer, −θx, has slope −x. The factor x is missing.": lambda t, x: (
            -1 / (1 + np.exp(t * x))
        ),
        "That is the slope of the log alone. Multiply by the slope of its inside.": lambda t, x: (
            1 / (1 + np.exp(-t * x))
        ),
        "That is the slope as x changes. Here θ changes and x is fixed.": lambda t, x: (
            -t / (1 + np.exp(t * x))
        ),
    },
    explanation=r"$\frac{1}{1 + e^{-\theta x}} \cdot e^{-\theta x} \cdot (-x)"
    r" = \frac{-x}{1 + e^{\theta x}}$, on multiplying top and bottom by $e^{\theta x}$.",
)
def penalty_slope(theta: float, x: float) -> float:
    return float(-x / (1 + np.exp(theta * x)))


value(
    "04.area_by_hand",
    Fraction(17, 6),
    hints=[
        "Find a function whose derivative is $x^2$, and another whose derivative is $1/x^2$.",
        "The derivative of $1/x$ is $-1/x^2$. Subtract the value at 1 from the value at 2.",
    ],
    mistakes={
        "The derivative of 1/x is −1/x², so you need −1/x.": 11 / 6,
        "That is F(2). Subtract F(1), which is not zero.": 13 / 6,
        "The derivative of x³ is 3x², so divide it by 3.": 15 / 2,
        "That is f(2) − f(1). First find F, whose derivative is f.": 9 / 4,
    },
    explanation=r"With $F(x) = x^3/3 - 1/x$, the area is "
    r"$F(2) - F(1) = \tfrac{13}{6} + \tfrac23 = \tfrac{17}{6}$.",
)

value(
    "04.substitution_by_hand",
    Fraction(3, 20),
    hints=[
        r"Rename the inside, $t = 1 + x^2$. Then $dt = 2x\,dx$, so $x\,dx = \tfrac12\,dt$.",
        r"The ends become $t = 2$ and $t = 5$, and $-1/t$ has derivative $1/t^2$.",
    ],
    mistakes={
        "The inside has slope 2x, so x dx is only half of dt.": 3 / 10,
        "dt = 2x dx, so x dx is dt divided by 2, and not multiplied.": 3 / 5,
        "Convert the ends too: t does not run from 1 to 2.": 1 / 4,
        "Convert the ends too, and remember that x dx is only half of dt.": 1 / 2,
        "The curve is above the axis. The derivative of 1/t is −1/t², so you need −1/t.": -3 / 20,
    },
    explanation=r"With $t = 1 + x^2$, the area is "
    r"$\tfrac12 \int_2^5 t^{-2}\,dt = \tfrac12 (-\tfrac15 + \tfrac12) = \tfrac3{20}$.",
)

value(
    "04.parts_by_hand",
    2 * np.log(2) - 3 / 4,
    match=three_figures,
    hints=[
        r"It is $\log x$ that gets simpler when differentiated. Take $f = \log x$ and $u' = x$.",
        r"Then $f' = 1/x$ and $u = x^2/2$, so the integral to subtract is $\int_1^2 x/2\,dx$.",
    ],
    mistakes={
        "The remaining integral is subtracted, and not added.": 2 * np.log(2) + 3 / 4,
        "That is the change in fu. Now subtract the integral of f′u.": 2 * np.log(2),
        "The remaining integral starts at 1, where x²/4 is not zero.": 2 * np.log(2) - 1,
        "The derivative of x² is 2x, so u is x²/2.": 4 * np.log(2) - 3 / 2,
        "The integral of a product is not the product of the integrals.": 3 * np.log(2) - 3 / 2,
    },
    explanation=r"With $f = \log x$ and $u = x^2/2$, the area is "
    r"$2 \log 2 - \tfrac12 \log 1 - \int_1^2 x/2\,dx = 2 \log 2 - \tfrac34$.",
)

value(
    "04.root_parabola",
    [2, 1 / 4, -1 / 64],
    hints=[
        r"Write $\sqrt x = x^{1/2}$ and use the power rule twice.",
        r"$f'(x) = \tfrac12 x^{-1/2}$ and $f''(x) = -\tfrac14 x^{-3/2}$, and $4^{3/2} = 8$.",
    ],
    mistakes={
        "The last coefficient is half of the second derivative.": [2, 1 / 4, -1 / 32],
        "The square root bends downwards: its second derivative is negative.": [2, 1 / 4, 1 / 64],
        "Take the derivatives at the centre, 4, and not at 1.": [2, 1 / 2, -1 / 8],
    },
    explanation=r"$f(4) = 2$, $f'(4) = \tfrac14$ and $f''(4) = -\tfrac1{32}$, so "
    r"$\sqrt{4 + \delta} \approx 2 + \delta/4 - \delta^2/64$.",
)

value(
    "04.gradient_by_hand",
    [45, 20],
    hints=[
        "With $y$ held, $x^3 y$ is a constant times $x^3$, and $xy^2$ a constant times $x$.",
        r"$\partial f/\partial x = 3x^2 y + y^2$. Now hold $x$, and put in the numbers last.",
    ],
    mistakes={
        "The slope along x comes first, and then the slope along y.": [20, 45],
        "The point has x = 2 and y = 3. You have swapped them.": [58, 39],
        "A variable that is held constant stays in the term as a factor.": [13, 7],
        "Both terms contain both variables, so each slope has two terms.": [36, 12],
    },
    explanation=r"$\nabla f = (3x^2 y + y^2,\; x^3 + 2xy) = (36 + 9,\; 8 + 12) = (45, 20)$.",
)

value(
    "04.hessian_by_hand",
    [[36, 18], [18, 4]],
    hints=[
        "Start from the gradient as a formula, before any numbers go in.",
        "Differentiate $3x^2 y + y^2$ by $x$ and by $y$ for the first row, and $x^3 + 2xy$ "
        "for the second.",
    ],
    mistakes={
        "The slope along x changes with y, so the twist is not zero.": [[36, 0], [0, 4]],
        "The first row and column belong to x.": [[4, 18], [18, 36]],
        "The point has x = 2 and y = 3. You have swapped them.": [[36, 31], [31, 6]],
        "The twist has two terms: y² changes with y too.": [[36, 12], [12, 4]],
        "The half belongs to Taylor's formula, and not to H.": [[18, 9], [9, 2]],
    },
    explanation=r"$H = \begin{bmatrix} 6xy & 3x^2 + 2y \\ 3x^2 + 2y & 2x \end{bmatrix}"
    r" = \begin{bmatrix} 36 & 18 \\ 18 & 4 \end{bmatrix}$. The twist is found twice, once in "
    "each row, which checks your working.",
)

choice(
    "04.flat_point",
    "c",
    hints=[
        "The Hessian has 2 and 2 on its diagonal. What is off the diagonal?",
        "Compare $f$ along the line $y = x$ with $f$ along $y = -x$.",
    ],
    mistakes={
        "a": "It curves up along both axes, but the test concerns every direction. Try y = −x.",
        "b": "Along the x axis the function is x², which rises.",
        "d": "The test is undecided only when an eigenvalue is zero. Neither is.",
    },
    explanation=r"$H = \begin{bmatrix} 2 & 3 \\ 3 & 2 \end{bmatrix}$ has eigenvalues 5 and $-1$. "
    "Along $y = -x$ the function is $-x^2$. A positive diagonal is not enough.",
)

choice(
    "04.which_convex",
    "abd",
    hints=[
        "Where there is a second derivative, ask whether it is ever negative.",
        "Where there is a corner, go back to the definition: can a chord pass below the graph?",
    ],
    mistakes={
        "c": "(x² − 1)² is 0 at −1 and at 1, but 1 in between: above that chord.",
        "e": "The second derivative of x³ is 6x, which is negative to the left of 0.",
    },
    explanation=r"The second derivatives of $e^{-x}$ and $x \log x$ are $e^{-x}$ and $1/x$, both "
    "positive. No chord passes below $|x|$, corner or not. And $e^{-x}$ shows that a convex "
    "function need not have a minimum.",
)


@function(
    "04.best_blend",
    cases=[
        {"s": np.array([1.0, 2])},
        {"s": np.array([3.0, 1, 2])},
        {"s": np.array([0.5, 4, 1, 2.5])},
    ],
    hints=[
        r"The constraint is $u(w) = \sum_k w_k - 1 = 0$, and every entry of $\nabla u$ is 1.",
        r"Lagrange's condition is $2 s_k^2 w_k = \lambda$ for each $k$. Choose $\lambda$ so that "
        "the weights add up to 1.",
    ],
    mistakes={
        "The proportions are right, but the weights must add up to 1.": lambda s: 1 / s**2,
        "The derivative of s²w² with respect to w keeps the whole of s².": lambda s: (
            (1 / s) / np.sum(1 / s)
        ),
        "That trusts the worst model most. Solve for w again.": lambda s: s**2 / np.sum(s**2),
        "Equal weights are best only for equally good models.": lambda s: np.ones(len(s)) / len(s),
    },
    explanation=r"$2 s_k^2 w_k = \lambda$ makes $w_k$ proportional to $1/s_k^2$, and the "
    r"constraint fixes the scale. The Hessian is diagonal with entries $2 s_k^2 > 0$, so the "
    "function is convex. The constraint is linear, so this is the minimum.",
)
def best_blend(s: Array) -> Array:
    trust = 1 / s**2
    weights: Array = trust / trust.sum()
    return weights
