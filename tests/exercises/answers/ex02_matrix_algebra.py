import numpy as np

RIGHT = {
    "02.product_by_hand": np.array([[1, 2], [-2, -1]]) @ [[1, -2], [3, 2]],
    "02.shapes": "d, b",
    "02.total_prices": lambda X, T, counts: sum(
        n * (row @ T) for n, row in zip(counts, X, strict=True)
    ),
    "02.determinant_by_hand": np.linalg.det([[2, -1, -3], [1, 0, 2], [4, 2, 1]]),
    "02.repair_inverse": np.linalg.inv([[3, 1], [4, 2]]),
    "02.parabola": lambda x, y: tuple(np.polyfit(x, y, 2)[::-1]),
}
WRONG = {
    "02.product_by_hand": [[7, 2], [5, 2]],
    "02.shapes": "b",
    "02.total_prices": lambda X, T, counts: counts @ X @ np.abs(T),
    "02.determinant_by_hand": -14,
    "02.repair_inverse": [[1.5, -0.5], [-2, 1]],
    "02.parabola": lambda x, y: [*np.polyfit(x, y, 1)[::-1], 0],
}
