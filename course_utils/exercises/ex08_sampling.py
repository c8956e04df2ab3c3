"""The exercises of lesson 08."""

from fractions import Fraction

import numpy as np
from scipy import stats

from course_utils.algorithms.arrays import Array
from course_utils.algorithms.sampling import mean_interval
from course_utils.exercises import choice, function, three_figures, value

value(
    "08.test_set_size",
    3600,
    hints=[
        r"One mark is a Bernoulli variable, with variance $\phi(1 - \phi)$.",
        r"Square both sides of $\sqrt{0.09/m} = 0.005$.",
    ],
    mistakes={
        "That is √m. Square it.": 60,
        "The standard error has to be squared as well, to compare it with a variance.": 18,
        "0.9 × 0.1 is the variance already, so it needs no squaring.": 324,
        "That is enough for an accuracy of 0.5, where marks vary most. Here it is 0.9.": 10_000,
        "One too many. The ratio is a whole number: did you round up a rounding error?": 3601,
        "One too few. The ratio is a whole number: did int() cut off 3599.999...?": 3599,
    },
    explanation=r"$m = \sigma^2/\mathrm{SE}^2 = 0.09/0.005^2 = 3600$.",
)

value(
    "08.error_by_hand",
    np.sqrt(3),
    match=three_figures,
    hints=[
        "The mean is 5. Add up the squared distances from it.",
        r"Divide that sum by $m - 1$ to get $s^2$. The standard error is $\sqrt{s^2/m}$.",
    ],
    mistakes={
        "The sample variance divides by m − 1, not by m.": 1.5,
        "That is s, the spread of single values. The mean varies less.": np.sqrt(12),
        "That is the variance of the mean. Take its square root.": 3,
        "Divide s by √m, not by m.": np.sqrt(12) / 4,
        "Only s² uses m − 1. The variance of the mean is s² divided by m.": 2,
    },
    explanation=r"The squared distances from 5 add up to $9 + 1 + 1 + 25 = 36$. So "
    r"$s^2 = 36/3 = 12$, and $s/\sqrt m = \sqrt{12/4} = \sqrt 3 \approx 1.73$.",
)

choice(
    "08.read_the_interval",
    "bd",
    hints=[
        "Which changes from one sample to the next: the interval, or the population's mean?",
        r"The width is proportional to $s/\sqrt m$. Two of the statements are true.",
    ],
    mistakes={
        "a": "The interval is for the mean. Single prices spread √m times more widely.",
        "c": "The next mean has an error of its own, and this interval is not centred on μ. "
        "Such an interval catches the next mean less often than 95% of the time.",
    },
    explanation="The 95% belongs to the recipe, over many samples. The width goes as "
    r"$1/\sqrt m$, so four times the data about halves it.",
)

value(
    "08.left_out",
    Fraction(81, 256),
    match=three_figures,
    hints=[
        "What is the probability that one draw picks some other house?",
        "A resample is four independent draws, and all four have to miss.",
    ],
    mistakes={
        "That is the chance that one draw misses it. A resample has four draws.": 3 / 4,
        "That is the chance that it appears at least once.": 175 / 256,
        "That is the chance that it is drawn every time.": 1 / 256,
        "A resample is as large as the sample: four draws, not three.": 27 / 64,
    },
    explanation=r"$(3/4)^4 = 81/256$. In general it is $(1 - 1/m)^m$, which approaches "
    r"$1/e \approx 0.37$: each resample leaves out over a third of a large sample.",
)


def _gaussian_misses(samples: Array, mu: float, level: float) -> tuple[float, float]:
    scores = (samples.mean(axis=1) - mu) / stats.sem(samples, axis=1)
    z = stats.norm.isf((1 - level) / 2)
    return float(np.mean(scores < -z)), float(np.mean(scores > z))


def _narrow_misses(samples: Array, mu: float, level: float) -> tuple[float, float]:
    scores = (samples.mean(axis=1) - mu) / stats.sem(samples, axis=1, ddof=0)
    t = stats.t.isf((1 - level) / 2, df=samples.shape[1] - 1)
    return float(np.mean(scores < -t)), float(np.mean(scores > t))


@function(
    "08.miss_rates",
    cases=[
        {
            "samples": np.array([[1.0, 2, 3], [4, 6, 8], [0, 1, 1], [9, 10, 11], [2, 3, 4]]),
            "mu": 5.0,
            "level": 0.9,
        },
        {"samples": np.random.default_rng(0).exponential(2, (60, 4)), "mu": 2.0, "level": 0.8},
        {"samples": np.random.default_rng(1).normal(-3, 5, (40, 6)), "mu": -3.0, "level": 0.5},
    ],
    hints=[
        "A loop over `samples` visits its rows. Call `mean_interval(row, level)` on each.",
        "An interval is too low when even its upper end is below `mu`.",
    ],
    mistakes={
        "The two shares are swapped. Too low means that the upper end is below mu.": (
            lambda samples, mu, level: miss_rates(samples, mu, level)[::-1]
        ),
        "The level is not passed on, so every interval is at 95%.": (
            lambda samples, mu, level: miss_rates(samples, mu, 0.95)
        ),
        "Those are counts. Divide by the number of samples.": (
            lambda samples, mu, level: len(samples) * np.array(miss_rates(samples, mu, level))
        ),
        "Those intervals use the Gaussian's multiplier. Use Student's.": _gaussian_misses,
        "The sample variance divides by m − 1. NumPy needs ddof=1 for that.": _narrow_misses,
    },
    explanation="Counting each side apart shows what the total hides. With a long right tail, "
    "most misses are too low.",
)
def miss_rates(samples: Array, mu: float, level: float) -> tuple[float, float]:
    low, high = np.array([mean_interval(row, level) for row in samples]).T
    return float(np.mean(high < mu)), float(np.mean(low > mu))


@function(
    "08.without_replacement",
    cases=[
        {"population": np.array([1.0, 2, 6]), "m": 2},
        {"population": np.array([3, 0, 8, 8, 1, 10, 4]), "m": 3},
        {"population": np.array([2.0, -1, 5, 9]), "m": 1},
        {"population": np.array([2.0, -1, 5, 9, 4]), "m": 5},
    ],
    hints=[
        r"Each draw still has variance $\sigma^2$, and every pair has one covariance $C$. "
        r"So the sum of $m$ draws has variance $m\sigma^2 + m(m - 1)C$.",
        "Draw all $M$ members and the sum cannot vary. Set that variance to zero, and find $C$.",
        r"Put $C = -\sigma^2/(M - 1)$ back in, divide by $m^2$, and take the square root.",
    ],
    mistakes={
        "That is the answer with replacement. Drawing everybody should leave no error.": (
            lambda population, m: population.std() / np.sqrt(m)
        ),
        "That is the variance. Take its square root.": (
            lambda population, m: without_replacement(population, m) ** 2
        ),
        "This is the whole population, so its variance divides by M. Leave ddof at 0.": (
            lambda population, m: (
                without_replacement(population, m) * population.std(ddof=1) / population.std()
            )
        ),
        "With m = 1 the answer must be σ. The factor is (M − m)/(M − 1), not (M − m)/M.": (
            lambda population, m: np.sqrt(population.var() / m * (1 - m / len(population)))
        ),
    },
    explanation=r"From $M\sigma^2 + M(M - 1)C = 0$, the covariance is $C = -\sigma^2/(M - 1)$. "
    r"Then $\mathrm{Var}(\bar X) = \frac{\sigma^2 + (m - 1)C}{m} = \frac{\sigma^2}{m} \cdot "
    r"\frac{M - m}{M - 1}$. The second factor is close to 1 unless the sample is a good part of "
    "the population.",
)
def without_replacement(population: Array, m: int) -> float:
    M = len(population)
    return float(np.sqrt(population.var() / m * (M - m) / (M - 1)))
