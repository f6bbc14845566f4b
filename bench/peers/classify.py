"""pandas, SciPy and ONNX Runtime: classify.py MODEL.onnx TRACKS.csv [--time]

Prints each track's answer or, with --time, the seconds for each track once they are in memory.
"""

import json
import sys
import time

import numpy as np
import onnxruntime
import pandas
from resampling import resample

BATCH = 256

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(sys.argv[1], options)
metadata = session.get_modelmeta().custom_metadata_map
preparation = json.loads(metadata["preparation"])
scaling = preparation["scaling"]

rows = pandas.read_csv(sys.argv[2], usecols=["id", "x", "y"]).sort_values("id", kind="stable")
ids, starts = np.unique(rows["id"].to_numpy(), return_index=True)
tracks = np.split(rows[["x", "y"]].to_numpy(), starts[1:])

started = time.perf_counter()
inputs = ((resample(tracks, preparation["points"]) - scaling["centre"]) / scaling["spread"]).astype(np.float32, order="C")
probabilities = np.concatenate([session.run(None, {"points": inputs[i : i + BATCH]})[0] for i in range(0, len(inputs), BATCH)])
labels = np.array(json.loads(metadata["labels"]))[probabilities.argmax(axis=1)]

if "--time" in sys.argv:
    print((time.perf_counter() - started) / len(tracks))
else:
    pandas.DataFrame({"id": ids, "label": labels, "confidence": probabilities.max(axis=1)}).to_csv(sys.stdout, index=False)
