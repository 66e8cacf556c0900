"""What printing and scanning do to a row. Ink is 1 and paper 0."""

from random import choice, randint, random, randrange, uniform

import cv2
import numpy as np
from numpy.typing import NDArray

from fonts import Bitmap

Ink = NDArray[np.floating]


def smooth_noise(sigma: float) -> Ink:
    noise = cv2.GaussianBlur(np.random.default_rng(0).standard_normal((400, 1600), np.float32), (0, 0), sigma)
    return np.asarray(noise / noise.std(), np.float32)


GRAIN, BLOTS, CLOUDS = smooth_noise(0.5), smooth_noise(1.8), smooth_noise(14)


def patch(noise: Ink, like: Ink) -> Ink:
    height, width = like.shape
    y, x = randrange(noise.shape[0] - height), randrange(noise.shape[1] - width)
    return noise[y : y + height, x : x + width]


def blurred(ink: Ink, sigma: float) -> Ink:
    return np.asarray(cv2.GaussianBlur(ink, (0, 0), sigma), np.float32)


def printed(drawn: Bitmap, on_screen_too: bool) -> Ink:
    if random() < (0.4 if on_screen_too else 0.06):
        return drawn.astype(np.float32) / 255
    for _ in range(choice([0, 0, 0, 1, 3, 10])):
        place = (randrange(drawn.shape[1]), randrange(drawn.shape[0]))
        cv2.ellipse(drawn, place, (randint(0, 2), randint(0, 1)), uniform(0, 180), 0, 360, randint(120, 255), -1)
    ink: Ink = drawn.astype(np.float32) / 255
    if random() < 0.08:  # A weak pin.
        y = randint(20, 50)
        ink[y : y + randint(2, 4)] *= uniform(0.1, 0.7)
    if random() < 0.8:  # Ink spreads or starves, with a ragged edge.
        ink = blurred(ink, uniform(0.7, 1.6))
        ink *= 1 + patch(BLOTS, ink) * uniform(0, 0.2) + patch(CLOUDS, ink) * uniform(0, 0.12)
        level = uniform(0.25, 0.62) * min(1, float(ink[24:48:2, ::3].max()) * 0.8 + 0.05)
        ink = np.clip((ink - level) * uniform(2, 6) + 0.5, 0, 1)
        ink -= ink.min()
    if random() < 0.4:  # A worn ribbon.
        ink *= np.clip(0.85 + patch(CLOUDS, ink) * uniform(0, 0.15) + patch(BLOTS, ink) * uniform(0, 0.12), 0.2, 1)
    return ink


def scanned(ink: Ink, pitch: int) -> Ink:
    """Takes a row at twice the network's size, and gives it at that size."""
    height, width = ink.shape
    if random() < 0.06:  # The other side of the leaf shows through.
        ink = np.maximum(ink, np.roll(blurred(ink, 2)[:, ::-1], randrange(height), 0) * uniform(0.1, 0.3))
    if random() < 0.06:  # A tint, printed as a screen of dots.
        y, x = np.ogrid[:height, :width]
        rate = uniform(0.5, 1.1)
        dots = np.cos(x * rate) * np.cos(y * rate) > uniform(0.4, 0.8)
        ink = np.maximum(ink, blurred(dots.astype(np.float32), 0.8) * np.float32(uniform(0.2, 0.6)))
    seen_pitch = choice([8, uniform(7, 12), uniform(10, 16), uniform(14, 22), uniform(14, 22)])
    if random() < 0.6:
        ink = blurred(ink, uniform(0.5, 1.6 if random() < 0.7 else 2.5))
    scale = seen_pitch / pitch / 2
    size = (round(width * scale), round(height * scale))
    ink = np.asarray(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), np.float32)
    if random() < 0.15:  # Scanners and cameras sharpen.
        ink = ink + (ink - blurred(ink, 1.2)) * uniform(0.3, 1.2)
    if seen_pitch > 13 and random() < 0.15:
        ink = (ink + patch(GRAIN, ink) * 0.04 > uniform(0.3, 0.5) * max(0.5, float(ink.max()))).astype(np.float32)
    elif random() < 0.85:
        ink = ink * uniform(0.45, 0.85) + 0.1 + patch(GRAIN, ink) * (0.06 * random() ** 2)
        ink += patch(CLOUDS, ink) * uniform(0, 0.025)
        if random() < 0.55:
            grey = (np.clip(ink, 0, 1) * 255).astype(np.uint8)
            jpeg = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, randint(25, 90)])[1]
            ink = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE), np.float32) / 255
    shrinks = seen_pitch > pitch and random() < 0.7
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    ink = np.asarray(cv2.resize(ink, (width // 2, height // 2), interpolation=method), np.float32)
    # The reader stretches the contrast in this way, though not always so well.
    levels = np.sort(ink[::2, ::3], axis=None)
    paper, darkest = float(levels[len(levels) // 5]), float(levels[-len(levels) // 100])
    ink = (ink - paper) / max(0.25, darkest - paper) * uniform(0.7, 1.15) + uniform(-0.06, 0.08)
    return np.clip(ink, 0, 1).astype(np.float32)
