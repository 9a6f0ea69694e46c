"""What people write without Unseen: pandas, networkx and scikit-learn, from a table to an 80/10/10 split.

Usage: peer.py TABLE.csv OUT.csv
"""

import sys

import networkx as nx
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold

table = pd.read_csv(sys.argv[1], dtype=str)

graph = nx.Graph()
graph.add_nodes_from(table["id"])
for column in ["identity", "session", "recording", "derived_from"]:
    known = table[table[column].notna()]
    prefix = "" if column == "derived_from" else f"{column}:"
    graph.add_edges_from(zip(known["id"], prefix + known[column]))
group_of = {node: group for group, nodes in enumerate(nx.connected_components(graph)) for node in nodes}
table["group"] = table["id"].map(group_of)

# scikit-learn has no grouped, stratified split by ratio, so its users merge ten folds.
table["partition"] = "train"
folds = StratifiedGroupKFold(10, shuffle=True, random_state=0).split(table, table["label"], table["group"])
for partition, (_, rows) in zip(["test", "val"], folds):
    table.loc[rows, "partition"] = partition

assert table.groupby("group")["partition"].nunique().max() == 1
table[["id", "group", "partition", "label"]].to_csv(sys.argv[2], index=False)
