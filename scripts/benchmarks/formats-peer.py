"""Splits a COCO file 80/10/10 by picture as its users do: with pycocotools and the json module."""

import json
import sys
from pathlib import Path

from pycocotools.coco import COCO

coco = COCO(sys.argv[1])
for name, remainders in {"train": range(8), "val": [8], "test": [9]}.items():
    ids = [image for image in coco.getImgIds() if image % 10 in remainders]
    part = {**coco.dataset, "images": coco.loadImgs(ids), "annotations": coco.loadAnns(coco.getAnnIds(ids))}
    Path(sys.argv[2], f"peer-{name}.json").write_text(json.dumps(part))
