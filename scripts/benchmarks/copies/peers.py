"""Runs one peer at its defaults on a folder, and writes the pairs that it calls duplicates as JSON.

Usage: peers.py NAME FOLDER OUT
"""

import itertools
import json
import os
import sys
from multiprocessing import Pool
from pathlib import Path


def pictures(folder):
    return sorted(str(path) for path in Path(folder).rglob("*") if path.suffix.lower() in (".jpg", ".jpeg", ".png"))


def pdq_hashes(path):
    import numpy as np
    import pdqhash
    from PIL import Image

    hashes, quality = pdqhash.compute_dihedral(np.asarray(Image.open(path).convert("RGB")))
    return np.array(hashes, dtype=np.int8) if quality >= 50 else None


def pdq(folder):
    import numpy as np

    paths = pictures(folder)
    with Pool() as pool:
        hashed = [each for each in zip(paths, pool.map(pdq_hashes, paths, chunksize=8)) if each[1] is not None]
    signs = np.stack([hashes for _, hashes in hashed]).astype(np.float32) * 2 - 1
    near = np.zeros((len(hashed), len(hashed)), dtype=bool)
    for orientation in range(8):
        near |= signs[:, orientation] @ signs[:, 0].T >= 256 - 2 * 31
    return [(hashed[i][0], hashed[j][0]) for i, j in zip(*np.nonzero(np.triu(near | near.T, 1)))]


def imagededup_pairs(method, folder):
    found = method.find_duplicates(image_dir=folder, recursive=True, scores=True)
    return [(os.path.join(folder, a), os.path.join(folder, b)) for a in found for b, _ in found[a] if a < b]


def phash(folder):
    from imagededup.methods import PHash

    return imagededup_pairs(PHash(verbose=False), folder)


def cnn(folder):
    import timm
    from imagededup.methods import CNN
    from imagededup.utils import CustomModel
    from imagededup.utils.models import MobilenetV3

    # The network that imagededup uses by default, with weights that Hugging Face serves.
    name = "mobilenetv3_small_100.lamb_in1k"
    model = timm.create_model(name, pretrained=True, num_classes=0).eval()
    config = CustomModel(name=name, model=model, transform=MobilenetV3.transform)
    return imagededup_pairs(CNN(verbose=False, model_config=config), folder)


def cleanvision(folder):
    from cleanvision import Imagelab

    lab = Imagelab(data_path=folder, verbose=False)
    lab.find_issues({"exact_duplicates": {}, "near_duplicates": {}}, verbose=False)
    sets = lab.info["exact_duplicates"]["sets"] + lab.info["near_duplicates"]["sets"]
    return [pair for each in sets for pair in itertools.combinations(each, 2)]


def perception(folder):
    from perception import local_descriptor_deduplication

    return [pair[:2] for pair in local_descriptor_deduplication.deduplicate(pictures(folder))]


if __name__ == "__main__":
    name, folder, out = sys.argv[1:]
    pairs = {each.__name__: each for each in (pdq, phash, cnn, cleanvision, perception)}[name](folder)
    relative = [{"a": os.path.relpath(a, folder), "b": os.path.relpath(b, folder)} for a, b in pairs]
    Path(out).write_text(json.dumps(relative))
