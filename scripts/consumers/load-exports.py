"""Loads each export under a folder with its real consumer, and checks what that finds against the manifest."""

import contextlib
import io
import json
import logging
import sys
from collections import Counter
from importlib.metadata import version
from pathlib import Path

import datasets
import mlcroissant
import pandas
import torchvision
import ultralytics
from pycocotools.coco import COCO
from ultralytics.data import utils as yolo
from ultralytics.data.dataset import YOLODataset

ultralytics.settings.update(sync=False)
ultralytics.utils.LOGGER.setLevel("ERROR")
yolo.check_font = lambda *_: None  # It would download a font to draw with.
datasets.disable_progress_bars()
logging.getLogger("absl").setLevel("ERROR")  # mlcroissant recommends a citation.


def expected(folder, fold, role):
    """The number of pictures and the objects by label that a role should have."""
    lines = [json.loads(line) for line in (folder / "manifest.jsonl").open()]
    if fold and role == "train":
        lines = [line for line in lines if line["partition"] not in (fold, "test")]
    else:
        lines = [line for line in lines if line["partition"] == (fold if fold and role == "val" else role)]
    return len(lines), sum((Counter(line.get("labelCounts") or line["labels"]) for line in lines), Counter())


def load_imagefolder(folder, fold, role):
    if fold:
        rows = [line.split("\t") for line in (folder / f"{fold}_{role}.txt").read_text().splitlines()]
        assert all((folder / path).is_file() for path, _ in rows)
        return [[label] for _, label in rows]
    data = torchvision.datasets.ImageFolder(folder / role)
    return [[data.classes[label]] for _, label in data]


def load_yolo(folder, fold, role):
    if not (folder / "images").exists():
        if not fold:
            assert yolo.check_cls_dataset(folder)["nc"] == 2
        return load_imagefolder(folder, fold, role)
    config = yolo.check_det_dataset(str(folder / f"{fold or 'data'}.yaml"), autodownload=False)
    data = YOLODataset(img_path=config[role], data=config, augment=False, imgsz=64)
    return [[config["names"][int(number)] for number in data[i]["cls"]] for i in range(len(data))]


def load_coco(folder, fold, role):
    in_fold = fold and role != "test"
    file = folder / "annotations" / f"instances_{f'{fold}_{role}' if in_fold else role}.json"
    data = torchvision.datasets.CocoDetection(folder / "images" / ("" if in_fold else role), file)
    coco = COCO(file)
    assert len(coco.anns) == len(coco.dataset["annotations"])
    return [[coco.cats[each["category_id"]]["name"] for each in objects] for _, objects in data]


def load_voc(folder, fold, role):
    lists = folder / "ImageSets" / "Main"
    name = f"{fold}_{role}" if fold and role != "test" else role
    if not (folder / "Annotations").exists():
        partitions = {"train": [f"fold{i}" for i in range(3) if f"fold{i}" != fold], "val": [fold]} if fold else {}
        files = [(label, lists / f"{label}_{each}.txt") for label in ("cat", "dog") for each in partitions.get(role, [role])]
        return [[label] for label, file in files for line in file.read_text().splitlines() if line.endswith(" 1")]
    # torchvision knows only the devkit's own folder and list names.
    devkit = folder.parent.parent.parent / "devkits" / f"{folder.name}-{name}" / "VOCdevkit" / "VOC2012"
    (devkit / "ImageSets" / "Main").mkdir(parents=True, exist_ok=True)
    for path, target in [("JPEGImages",) * 2, ("Annotations",) * 2, ("ImageSets/Main/val.txt", f"ImageSets/Main/{name}.txt")]:
        if not (devkit / path).exists():
            (devkit / path).symlink_to(folder / target)
    data = torchvision.datasets.VOCDetection(devkit.parent.parent, image_set="val")
    return [[each["name"] for each in xml["annotation"]["object"]] for _, xml in data]


def load_huggingface(folder, fold, role):
    data = datasets.load_dataset(str(folder), fold, split="validation" if role == "val" else role)
    assert all(row["image"].size == (80, 60) for row in data)
    return [row["objects"]["category"] if "objects" in row else [row["label"]] for row in data]


def labels_in_table(rows, folder, fold, role):
    """A table names a picture's labels without counting its objects, and here no picture has two of a kind."""
    wanted = lambda split: split not in (fold, "test") if fold and role == "train" else split == (fold if fold and role == "val" else role)
    assert all((folder / row["path"]).is_file() for row in rows)
    return [json.loads(row["label"]) if row["label"][0] == "[" else [row["label"]] for row in rows if wanted(row["split"])]


def load_csv(folder, fold, role):
    return labels_in_table(pandas.read_csv(folder / "assets.csv").to_dict("records"), folder, fold, role)


def load_croissant(folder, fold, role):
    data = mlcroissant.Dataset(folder / "croissant.json")
    text = lambda value: value.decode() if isinstance(value, bytes) else value
    rows = [{key.split("/")[1]: text(value) for key, value in row.items()} for row in data.records("assets")]
    return labels_in_table(rows, folder, fold, role)


failures = 0
for folder in sorted(Path(sys.argv[1]).glob("*/*")):
    try:
        for fold in ["fold0", "fold2"] if folder.name.endswith("folds") else [None]:
            for role in ("train", "val", "test"):
                with contextlib.redirect_stdout(io.StringIO()):
                    pictures = globals()[f"load_{folder.parent.name}"](folder, fold, role)
                found = len(pictures), Counter(label for labels in pictures for label in labels)
                assert found == expected(folder, fold, role), f"{fold} {role}: {found} is not {expected(folder, fold, role)}"
        print(f"ok      {folder.parent.name} from {folder.name}")
    except Exception as error:
        failures += 1
        print(f"FAILED  {folder.parent.name} from {folder.name}: {error!r} {error.__cause__ or ''}")

print(", ".join(f"{name} {version(name)}" for name in ("datasets", "pycocotools", "ultralytics", "torchvision", "mlcroissant", "pandas")))
sys.exit(failures > 0)
