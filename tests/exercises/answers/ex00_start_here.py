import numpy as np

RIGHT = {"00.average_miss": lambda p, a: np.abs(np.subtract(p, a)).mean()}
WRONG = {"00.average_miss": lambda p, a: np.abs(np.subtract(p, a)).sum() // len(a)}
