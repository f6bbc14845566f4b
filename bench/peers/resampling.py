import numpy as np
from scipy.interpolate import splev, splprep


def resample(tracks, points):
    """[tracks, points, 2] from tracks of [n, 2]."""
    places = np.linspace(0, 1, points)
    out = np.empty((len(tracks), 2, points))
    for i, track in enumerate(tracks):
        # splprep refuses a repeated point.
        moving = track[np.r_[True, (track[1:] != track[:-1]).any(axis=1)]]
        if len(moving) == 1:
            out[i] = moving.T
        else:
            out[i] = splev(places, splprep(moving.T, k=min(3, len(moving) - 1), s=0)[0])
    return out.transpose(0, 2, 1)
