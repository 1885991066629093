"""Lesson 00's drawn photos of fruit, and a model that learns the cloth under them."""

import numpy as np

FRUITS = ("alma", "nar")
_SIZE = 64
_SKINS = np.array([(0.55, 0.76, 0.22), (0.78, 0.1, 0.16)])
_CLOTHS = np.array([(0.93, 0.9, 0.82), (0.13, 0.17, 0.3)])
_STALK = (0.45, 0.3, 0.15)


def photos(count: int, seed: int, is_swapped: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Pictures and their fruits. Apples lie on a light cloth and pomegranates on a dark one."""
    rng = np.random.default_rng(seed)
    fruits = np.arange(count) % 2
    across, down = np.meshgrid(*[np.linspace(-1, 1, _SIZE)] * 2)
    pictures = np.empty((count, _SIZE, _SIZE, 3))
    for picture, fruit in zip(pictures, fruits, strict=True):
        radius = rng.uniform(0.48, 0.6)
        x = (across - rng.uniform(-0.2, 0.2)) / radius
        y = (down - rng.uniform(0, 0.25)) / radius
        picture[:] = _CLOTHS[1 - fruit if is_swapped else fruit]
        if FRUITS[fruit] == "alma":
            picture[(abs(x + 0.3 * (y + 0.8)) < 0.07) & (y > -1.3) & (y < 0)] = _STALK
            body = np.hypot((abs(x) - 0.28) / 0.75, y / 0.95) < 1
        else:
            crown = (abs(x) < 0.3) & (y < 0) & (y > -1.25 - 0.12 * np.cos(24 * x))
            body = (np.hypot(x, y) < 1) | crown
        shine = 0.3 * np.exp(-4 * ((x + 0.35) ** 2 + (y + 0.35) ** 2))
        picture[body] = np.minimum(_SKINS[fruit] + shine[body, None], 1)
    return pictures, fruits


def recognise(pictures: np.ndarray, known: np.ndarray, fruits: np.ndarray) -> np.ndarray:
    """For each picture, the fruit whose average known picture is nearest to it."""
    averages = [known[fruits == fruit].mean(axis=0) for fruit in range(len(FRUITS))]
    return np.argmin([((pictures - mean) ** 2).sum(axis=(1, 2, 3)) for mean in averages], axis=0)
