"""Pictures made for a test, and the way back from bytes to pixels."""

import numpy as np
import pyvips

RED, GREEN, BLUE, WHITE = (220, 30, 30), (30, 200, 30), (30, 30, 220), (250, 250, 250)


def quartered(width, height):
    """Red and green above, blue and white below."""
    pixels = np.empty((height, width, 3), np.uint8)
    x, y = width // 2, height // 2
    pixels[:y, :x], pixels[:y, x:], pixels[y:, :x], pixels[y:, x:] = RED, GREEN, BLUE, WHITE
    return pixels


def noise(width, height, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)


def image_of(pixels):
    return pyvips.Image.new_from_array(pixels, interpretation="srgb")


def encoded(pixels, suffix=".png"):
    return image_of(pixels).write_to_buffer(suffix)


def decoded(content):
    return pyvips.Image.new_from_buffer(content, "").numpy()


def near(pixel, colour, within=12):
    return np.abs(np.subtract(pixel[:3], colour, dtype=int)).max() <= within
