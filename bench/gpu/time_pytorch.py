"""Times TrajNet-A in PyTorch. Standard input holds one line of JSON, and then the tracks as 32-bit floats."""

import json
import statistics
import sys
import time

import torch

job = json.loads(sys.stdin.buffer.readline())
tracks = torch.frombuffer(bytearray(sys.stdin.buffer.read()), dtype=torch.float32).view(-1, job["points"], 2)
device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def on_device(layer):
    kernel = torch.tensor(layer["kernel"]).view(layer["inputs"], layer["units"])
    return torch.tensor(layer["bias"]).to(device), kernel.to(device)


point, head = ([on_device(layer) for layer in job[stage]] for stage in ("point", "head"))


def hidden(rows, layers):
    for bias, kernel in layers:
        rows = torch.addmm(bias, rows, kernel).relu_()
    return rows


def forward(batch):
    pooled = hidden(batch.view(-1, 2), point).view(len(batch), job["points"], -1).mean(1)
    return torch.addmm(head[-1][0], hidden(pooled, head[:-1]), head[-1][1]).softmax(1)


@torch.inference_mode()
def predict(batch_size):
    return torch.cat([forward(batch.to(device, non_blocking=True)) for batch in tracks.split(batch_size)]).cpu()


def median_seconds(batch_size):
    seconds = []
    for _ in range(1 + job["repeats"]):
        start = time.perf_counter()
        predict(batch_size)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


result = {
    "device": torch.cuda.get_device_name() if device == "cuda" else device,
    "seconds": min(map(median_seconds, job["batchSizes"])),
    "answers": predict(job["batchSizes"][0])[:1000].flatten().tolist(),
}
print(json.dumps(result))
