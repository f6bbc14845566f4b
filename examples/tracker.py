"""Sends a tracker's frames to `trajnet watch`, as one JSON line each.

    python tracker.py rtsp://camera/stream | trajnet watch --site site.json
    python tracker.py rtsp://camera/stream nats://localhost:4222 main-street

A video needs the ultralytics package, and NATS needs nats-py. To try it with no camera, give it the CSV file that
`trajnet simulate --minutes 15 -o camera.csv` writes.
"""

import asyncio
import csv
import json
import sys
from datetime import datetime, timezone
from itertools import groupby


def track(source):
    """Your tracker's loop goes here. It gives every frame, even an empty one; x and y are a box's centre."""
    from ultralytics import YOLO

    for result in YOLO("yolo11n.pt").track(source, stream=True, verbose=False):
        boxes = result.boxes
        tracked = zip(boxes.id.tolist(), boxes.xywh.tolist(), boxes.cls.tolist()) if boxes.is_track else []
        objects = [
            {"id": int(number), "x": x, "y": y, "width": width, "height": height, "class": result.names[int(kind)]}
            for number, (x, y, width, height), kind in tracked
        ]
        # A camera's own time is right however many frames are dropped. For a video file, send "frame" instead.
        yield {"time": datetime.now(timezone.utc).isoformat(), "objects": objects}


def replay(path):
    with open(path, newline="") as file:
        for frame, rows in groupby(csv.DictReader(file), lambda row: int(row.pop("frame"))):
            yield {"frame": frame, "objects": list(rows)}


async def publish(frames, url, camera):
    import nats

    connection = await nats.connect(url, max_reconnect_attempts=-1)
    stream = connection.jetstream()
    run = datetime.now(timezone.utc).timestamp()
    for number, frame in enumerate(frames):
        # The id lets a frame be sent until it is acknowledged, and still be stored once.
        headers = {"Nats-Msg-Id": f"{camera}/{run}/{number}"}
        while True:
            try:
                await stream.publish(f"trajnet.rows.{camera}", json.dumps(frame).encode(), headers=headers)
                break
            except nats.errors.Error as error:
                print(f"{error}; trying again", file=sys.stderr)
                await asyncio.sleep(1)
    await connection.close()


if __name__ == "__main__":
    source, *broker = sys.argv[1:]
    frames = replay(source) if source.endswith(".csv") else track(source)
    if broker:
        asyncio.run(publish(frames, *broker))
    else:
        for frame in frames:
            print(json.dumps(frame), flush=True)
