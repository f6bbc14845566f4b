"""PyTorch, with the job as JSON on standard input: `network` is the engine's description, and `steps` counts batches.

With `file` and `folds` it cross-validates VMT, a process for each core, and prints the accuracy. Otherwise it prints
the seconds for each sample of training on one thread.
"""

import json
import multiprocessing
import sys
import time

import torch
from torch import nn

BATCH = 100
WARM_UP_STEPS = 20


def hidden(widths, dropout=0):
    layers = []
    for inputs, units in zip(widths, widths[1:]):
        layers += [nn.Linear(inputs, units, bias=False), nn.BatchNorm1d(units), nn.ReLU(inplace=True)]
        layers += [nn.Dropout(dropout)] if dropout else []
    return nn.Sequential(*layers)


class TrajNet(nn.Module):
    def __init__(self, network):
        super().__init__()
        steps = 2 * (network["points"] - 1) if network["steps"] else 0
        self.pool = {"average": torch.mean, "maximum": torch.amax}[network["pooling"]]
        self.point = hidden([2, *network["pointUnits"]])
        self.steps = nn.BatchNorm1d(steps) if steps else None
        self.head = hidden([network["pointUnits"][-1] + steps, *network["headUnits"]], network["dropout"])
        self.output = nn.Linear(network["headUnits"][-1], network["classes"])

    def forward(self, tracks):
        features = self.pool(self.point(tracks.view(-1, 2)).view(*tracks.shape[:2], -1), 1)
        if self.steps:
            features = torch.cat([features, self.steps(tracks.diff(dim=1).flatten(1))], 1)
        return self.output(self.head(features))


def train(inputs, classes, steps):
    model = TrajNet(job["network"])
    adam = torch.optim.Adam(model.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, 0.005, total_steps=steps, cycle_momentum=False)
    for batch in torch.randint(len(inputs), (steps, BATCH)):
        adam.zero_grad()
        nn.functional.cross_entropy(model(inputs[batch]), classes[batch], label_smoothing=0.05).backward()
        adam.step()
        schedule.step()
    return model.eval()


def correct_in(fold):
    known = tracks[fold["train"]]
    centre = known.mean((0, 1))
    inputs = ((tracks - centre) / (known - centre).square().mean().sqrt()).float().contiguous()
    model = train(inputs[fold["train"]], labels[fold["train"]], job["steps"])
    with torch.no_grad():
        return int((model(inputs[fold["test"]]).argmax(1) == labels[fold["test"]]).sum())


job = json.load(sys.stdin)
points = job["network"]["points"]
torch.set_num_threads(1)
torch.manual_seed(1)

if "file" in job:
    from resampling import resample
    from scipy.io import loadmat

    data = loadmat(job["file"])
    tracks = torch.from_numpy(resample(data["tjc"].ravel(), points))
    labels = torch.from_numpy(data["labels"].ravel().astype("int64") - 1)
    with multiprocessing.get_context("fork").Pool() as pool:
        print(100 * sum(pool.map(correct_in, job["folds"], chunksize=1)) / len(labels))
else:
    samples = torch.randn(1200, points, 2), torch.randint(job["network"]["classes"], (1200,))
    train(*samples, WARM_UP_STEPS)
    started = time.perf_counter()
    train(*samples, job["steps"])
    print((time.perf_counter() - started) / (job["steps"] * BATCH))
