import numpy as np

corners = np.array([[1, -1, -1], [1, 1, -1], [1, -1, 1], [1, 1, 1]])
reflection = np.linalg.qr([[1], [2], [2]], mode="complete")[0]

RIGHT = {
    "15.normal_by_hand": np.linalg.lstsq(corners, [4, 6, 0, 6])[0],
    "15.other_noise": "B",
    "15.inflation": lambda features, j: np.linalg.inv(np.corrcoef(features.T))[j, j],
    "15.reflect_by_hand": reflection.T @ [3, 0, 0],
    "15.local_constant": np.average([2, 6, 12], weights=[4, 2, 1]),
    "15.leverages": lambda X: np.diag(X @ np.linalg.pinv(X)),
}
WRONG = {
    "15.normal_by_hand": [4, 2, 1],
    "15.other_noise": "ab",
    "15.inflation": lambda features, j: features[:, j].var(),
    "15.reflect_by_hand": [3, 1, 0],
    "15.local_constant": 6,
    "15.leverages": lambda X: (np.linalg.qr(X)[0] ** 2).sum(axis=1),
}
