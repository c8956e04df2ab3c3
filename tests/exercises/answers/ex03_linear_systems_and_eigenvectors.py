import numpy as np
from scipy import linalg

from course_utils.algorithms.elimination import projection_weights, rref


def shortest(theta, Z):
    visible = linalg.null_space(Z.T)
    return list(visible @ visible.T @ theta)


RIGHT = {
    "03.reduce_by_hand": rref([[2, 4, 10], [3, 5, 12]])[0],
    "03.null_vector": -7 * linalg.null_space([[1, 2, -1], [2, 3, 0], [3, 5, -1]])[:, 0],
    "03.project_by_hand": projection_weights([[1], [2], [2]], [4, 5, 2]) * [1, 2, 2],
    "03.eigenvector": [-0.447, -0.894],
    "03.could_be_gram": "CB",
    "03.triangular_root": linalg.cholesky([[4, 6], [6, 25]], lower=True),
    "03.whitener": lambda X: linalg.inv(linalg.sqrtm(X.T @ X)),
    "03.shortest_rule": shortest,
}
WRONG = {
    "03.reduce_by_hand": [[1, 0, 3], [0, 1, -1]],
    "03.null_vector": [1, 0, 1],
    "03.project_by_hand": [4, 10, 4],
    "03.eigenvector": [1, -2],
    "03.could_be_gram": "b",
    "03.triangular_root": [[2, 0], [3, 16]],
    "03.whitener": lambda X: np.diag(1 / linalg.norm(X, axis=0)),
    "03.shortest_rule": lambda theta, Z: theta - Z.sum(axis=1),
}
