import numpy as np
from scipy import stats


def fill_by_species(training, rows):
    filled = []
    for species, mass in zip(rows["species"], rows["body_mass_g"], strict=True):
        kin = training[training["species"] == species]
        median = (kin if len(kin) else training)["body_mass_g"].median()
        filled.append(median if np.isnan(mass) else mass)
    return filled


RIGHT = {
    "32.fill_by_species": fill_by_species,
    "32.rate_by_category": lambda column, wrong: (
        column[wrong].value_counts().div(column.value_counts()).fillna(0).to_dict()
    ),
    "32.filled_correlation": 0.8 * np.sqrt(1 - 0.36),
    "32.stand_in": np.nanmedian([1, 2, 9, np.nan]),
    "32.baseline": np.var([4, 8]) + (6 - 3) ** 2,
    "32.paired_gap": lambda a, b: (a.mean() - b.mean(), stats.sem(a - b)),
    "32.too_hopeful": "CA",
}
WRONG = {
    "32.fill_by_species": lambda training, rows: rows["body_mass_g"].fillna(0),
    "32.rate_by_category": lambda column, wrong: dict.fromkeys(column, wrong.mean()),
    "32.filled_correlation": 0.3,
    "32.stand_in": 7,
    "32.baseline": 11,
    "32.paired_gap": lambda a, b: (a.max(), b.min()),
    "32.too_hopeful": "a",
}
