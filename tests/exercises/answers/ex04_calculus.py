import numpy as np
from numpy.polynomial import Polynomial
from numpy.polynomial.polynomial import polyder, polyval2d
from scipy.integrate import quad
from scipy.special import binom, expit

PRODUCT = Polynomial([0, 0, 1]) * Polynomial([-1, 2]) ** 3
SURFACE = np.zeros((4, 3))  # Entry [i, j] multiplies x^i y^j.
SURFACE[3, 1] = SURFACE[1, 2] = 1
PARTIALS = [polyder(SURFACE, axis=j) for j in (0, 1)]


def solve_lagrange_system(s):
    ones = np.ones((len(s), 1))
    system = np.block([[np.diag(2.0 * s**2), -ones], [ones.T, np.zeros((1, 1))]])
    return np.linalg.solve(system, np.eye(len(s) + 1)[-1])[:-1]


RIGHT = {
    "04.product_by_hand": PRODUCT.deriv()(3),
    "04.penalty_slope": lambda theta, x: x * (expit(theta * x) - 1),
    "04.area_by_hand": quad(lambda x: x**2 + x**-2, 1, 2)[0],
    "04.root_parabola": [binom(0.5, k) * 4 ** (0.5 - k) for k in range(3)],
    "04.substitution_by_hand": quad(lambda x: x / (1 + x**2) ** 2, 1, 2)[0],
    "04.parts_by_hand": round(quad(lambda x: x * np.log(x), 1, 2)[0], 3),
    "04.gradient_by_hand": [polyval2d(2, 3, partial) for partial in PARTIALS],
    "04.hessian_by_hand": [
        [polyval2d(2, 3, polyder(partial, axis=j)) for j in (0, 1)] for partial in PARTIALS
    ],
    "04.flat_point": "C",
    "04.which_convex": "dba",
    "04.best_blend": solve_lagrange_system,
}
WRONG = {
    "04.product_by_hand": 750,
    "04.penalty_slope": lambda theta, x: -x * np.exp(-theta * x),
    "04.area_by_hand": 7 / 3,
    "04.root_parabola": [2, 1 / 4, -1 / 16],
    "04.substitution_by_hand": np.log(5 / 2) / 2,
    "04.parts_by_hand": np.log(2),
    "04.gradient_by_hand": [45, 14],
    "04.hessian_by_hand": [[36, 18], [12, 4]],
    "04.flat_point": "ac",
    "04.which_convex": "ab",
    "04.best_blend": lambda s: np.eye(len(s))[np.argmin(s)],
}
