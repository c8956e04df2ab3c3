import numpy as np
from scipy.spatial.distance import cdist
from sklearn.preprocessing import minmax_scale, normalize

B = np.arange(20).reshape(4, 5)
RIGHT = {
    "01.slice_by_hand": B[1:3, 2::2],
    "01.place_in_memory": [np.ravel_multi_index((3, 2), (4, 5), order=order) for order in "CF"],
    "01.which_change_x": "d, a",
    "01.unit_range": minmax_scale,
    "01.row_shares": lambda counts: normalize(counts, norm="l1"),
    "01.all_distances": cdist,
}
WRONG = {
    "01.slice_by_hand": B[1:3, :2],
    "01.place_in_memory": [17, 17],
    "01.which_change_x": "a",
    "01.unit_range": lambda X: X / X.max(axis=0),
    "01.row_shares": normalize,
    "01.all_distances": lambda A, B: cdist(np.abs(A), B),
}
