"""Runs one peer at its defaults on a folder, and prints the pairs that it calls duplicates as JSON.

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
    from imagededup.methods import CNN

    stand_in = os.environ.get("CNN_WEIGHTS")
    if not stand_in:
        return imagededup_pairs(CNN(verbose=False), folder)

    import timm
    from imagededup.utils import CustomModel
    from imagededup.utils.models import MobilenetV3

    # Without weights the pairs mean nothing, but the same network takes the same time.
    name, pretrained = ("mobilenetv3_small_100", False) if stand_in == "none" else (stand_in, True)
    model = timm.create_model(name, pretrained=pretrained, num_classes=0).eval()
    method = CNN(verbose=False, model_config=CustomModel(name=name, model=model, transform=MobilenetV3.transform))
    if pretrained:
        return imagededup_pairs(method, folder)
    method.find_duplicates(image_dir=folder, recursive=True, min_similarity_threshold=1.0)
    return None


def cleanvision(folder):
    from cleanvision import Imagelab

    lab = Imagelab(data_path=folder, verbose=False)
    lab.find_issues({"exact_duplicates": {}, "near_duplicates": {}}, verbose=False)
    sets = lab.info["exact_duplicates"]["sets"] + lab.info["near_duplicates"]["sets"]
    return [pair for each in sets for pair in itertools.combinations(each, 2)]


def perception(folder):
    from perception import local_descriptor_deduplication

    return [pair[:2] for pair in local_descriptor_deduplication.deduplicate(pictures(folder))]


def embedding_pairs(folder, model_name, least_cosine):
    import timm
    import torch
    from PIL import Image

    model = timm.create_model(model_name, pretrained=True, num_classes=0).eval()
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    paths = pictures(folder)
    batches = (paths[start : start + 32] for start in range(0, len(paths), 32))
    with torch.inference_mode():
        vectors = [model(torch.stack([transform(Image.open(path).convert("RGB")) for path in batch])) for batch in batches]
    unit = torch.nn.functional.normalize(torch.cat(vectors))
    return [(paths[i], paths[j]) for i, j in torch.triu(unit @ unit.T >= least_cosine, 1).nonzero().tolist()]


def resnet(folder):
    return embedding_pairs(folder, "resnet18.a1_in1k", 0.95)


if __name__ == "__main__":
    name, folder, out = sys.argv[1:]
    pairs = {each.__name__: each for each in (pdq, phash, cnn, cleanvision, perception, resnet)}[name](folder)
    relative = pairs and [{"a": os.path.relpath(a, folder), "b": os.path.relpath(b, folder)} for a, b in pairs]
    Path(out).write_text(json.dumps(relative))
