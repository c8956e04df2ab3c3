import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline


def sum_over_gaps(x, priors, tables):
    joint = np.array(priors)
    for table, code in zip(tables, x, strict=True):
        joint = joint * (table.sum(axis=1) if code == -1 else table[:, code])
    return list(joint / joint.sum())


def refit(X, y, alpha):
    log_odds = []
    for i in range(len(y)):
        model = MultinomialNB(alpha=alpha).fit(np.delete(X, i, axis=0), np.delete(y, i))
        log_odds.append(np.diff(model.predict_log_proba(X[[i]])).item())
    return log_odds


def out_of_step(x, priors, tables):
    answers = x[x >= 0]
    return sum_over_gaps(answers, priors, tables[: len(answers)])


def without_copies(X, y, alpha):
    log_odds = []
    for row in X:
        others = (row != X).any(axis=1)
        model = MultinomialNB(alpha=alpha).fit(X[others], y[others])
        log_odds.append(np.diff(model.predict_log_proba([row])).item())
    return log_odds


tiny = make_pipeline(CountVectorizer(), MultinomialNB())
tiny.fit(["win win now", "lunch now", "lunch lunch win"], [1, 0, 0])

RIGHT = {
    "21.name_the_terms": "D, B",
    "21.threshold": 0.05,
    "21.with_gaps": sum_over_gaps,
    "21.by_hand": tiny.predict_proba(["win win lunch"])[0, 1],
    "21.leave_one_out": refit,
}
WRONG = {
    "21.name_the_terms": "b",
    "21.threshold": 0.19,
    "21.with_gaps": out_of_step,
    "21.by_hand": 0.9,
    "21.leave_one_out": without_copies,
}
