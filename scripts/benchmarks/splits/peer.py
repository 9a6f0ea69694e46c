"""scikit-learn's grouped splitters on one table, timed without reading it.

Usage: peer.py TABLE.json SEEDS. The table holds the lists "groups" and "labels". Prints, for each splitter and seed,
the seconds taken and each group's partition.
"""

import json
import sys
import time
import warnings

import numpy as np
import sklearn
from sklearn.model_selection import GroupShuffleSplit, StratifiedGroupKFold

warnings.simplefilter("ignore")
with open(sys.argv[1]) as file:
    table = json.load(file)
groups, labels = np.array(table["groups"]), np.array(table["labels"])


def folds(count, seed):
    partitions = np.zeros(len(groups), int)
    splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
    for fold, (_, rows) in enumerate(splitter.split(labels, labels, groups)):
        partitions[rows] = fold
    return partitions


def merged_folds(seed):
    """There is no grouped, stratified split by ratio, so users merge ten folds."""
    return np.array([2, 1] + [0] * 8)[folds(10, seed)]


def shuffled(seed):
    partitions = np.zeros(len(groups), int)
    _, held = next(GroupShuffleSplit(1, test_size=0.2, random_state=seed).split(labels, groups=groups))
    val, test = next(GroupShuffleSplit(1, test_size=0.5, random_state=seed).split(held, groups=groups[held]))
    partitions[held[val]], partitions[held[test]] = 1, 2
    return partitions


def run(split, seed):
    started = time.perf_counter()
    partitions = split(seed)
    seconds = time.perf_counter() - started
    of_group = np.zeros(groups.max() + 1, int)
    of_group[groups] = partitions
    return {"seconds": seconds, "partitionOf": of_group.tolist()}


splitters = {"merged": merged_folds, "shuffled": shuffled, "folds": lambda seed: folds(5, seed)}
runs = {name: [run(split, seed) for seed in range(int(sys.argv[2]))] for name, split in splitters.items()}
print(json.dumps({"version": sklearn.__version__, **runs}))
