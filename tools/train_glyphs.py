"""Train the picture reader's network on boards that `skins.py` draws, and write its weights.

Run: python tools/train_glyphs.py

It takes about an hour on one core. It needs PyTorch, 14 GB of memory, and these of Debian's
packages, each with `fonts-` before its name: bebas-neue, cantarell, comfortaa, comic-neue,
crosextra-carlito, dejavu-core, firacode, font-awesome, humor-sans, inconsolata, jetbrains-mono,
jura, kaushanscript, league-spartan, leckerli-one, liberation, lobster,
material-design-icons-iconfont, materialdesignicons-webfont, noto-color-emoji, open-sans, pc, play,
proggy, quicksand, roboto-unhinted, rocknroll, staypuft, symbola and urw-base35.
"""

from itertools import pairwise
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

import skins
from gamerack_minesweeper.pictures.glyphs import JUNK, KINDS, PLANES, WEIGHTS, shapes_of
from gamerack_minesweeper.pictures.patches import SIDE, Axis, Lattice, patches_of

BOARDS, EPOCHS, BATCH = 24000, 5, 128
CHANNELS = (32, 48, 80, 128)
STEPS = 80  # to a unit, when the examples are kept as bytes


def examples(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Give one board's cells, and then some patches that are no cell."""
    random = Random(seed)
    picture, kinds = skins.board(random)

    def cut(image, step, shifts=(0.0, 0.0), cells=skins.CELLS):
        axes = [Axis((shift + random.gauss(0, 0.04)) * step, step, cells) for shift in shifts]
        return patches_of(image, Lattice(*axes)).reshape(-1, SIDE, SIDE, 3)

    step, text = picture.width / skins.CELLS, skins.clutter(random)
    half = [random.uniform(0.42, 0.58), random.choice([0, random.random()])]
    junk = [
        cut(picture, step, random.sample(half, 2), cells=2)[:3],
        cut(picture, step * random.choice([2, 2, 3]), cells=2)[:1],
        cut(text, text.width / 2, cells=2)[1:3],
    ]
    junk = np.concatenate(junk)
    junk = junk[junk[:, 7:-7, 7:-7].std(axis=(1, 2)).max(axis=1) > 8]
    labels = [*map(KINDS.index, kinds), *[JUNK] * len(junk)]
    shapes = shapes_of(np.concatenate([cut(picture, step), junk]))
    return np.rint(shapes * STEPS).astype(np.int8), np.array(labels)


def network() -> nn.Sequential:
    layers = [nn.Conv2d(PLANES, CHANNELS[0], 4, 2, 1), nn.BatchNorm2d(CHANNELS[0]), nn.ReLU()]
    for before, after in pairwise(CHANNELS):
        layers += [nn.Conv2d(before, after, 3, padding=1), nn.BatchNorm2d(after)]
        layers += [nn.MaxPool2d(2), nn.ReLU()]
    dense = [nn.Linear(4 * CHANNELS[-1], 128), nn.ReLU(), nn.Linear(128, len(KINDS))]
    return nn.Sequential(*layers, nn.Flatten(), *dense).to(memory_format=torch.channels_last)


def as_arrays(model: nn.Sequential) -> list[np.ndarray]:
    """Lay the weights out as `glyphs.py` multiplies them: by y, x and channel."""
    arrays = []
    for before, layer in pairwise(model.eval()):
        if isinstance(layer, nn.BatchNorm2d):
            layer = fuse_conv_bn_eval(before, layer)
        elif not isinstance(layer, nn.Linear):
            continue
        weights = layer.weight.detach()
        if isinstance(before, nn.Flatten):
            weights = weights.reshape(len(weights), -1, 2, 2)
        weights = weights.permute(0, 2, 3, 1) if weights.dim() == 4 else weights
        arrays += [weights.reshape(len(weights), -1).T.numpy(), layer.bias.detach().numpy()]
    return [one.astype(np.float16) for one in arrays]


def trained(shapes: np.ndarray, labels: np.ndarray) -> nn.Sequential:
    inputs, answers = torch.from_numpy(shapes), torch.from_numpy(labels)
    torch.manual_seed(0)
    model, batches = network(), len(answers) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, total_steps=EPOCHS * batches)
    for epoch in range(EPOCHS):
        right = 0
        for batch in torch.randperm(len(answers)).split(BATCH)[:batches]:
            with torch.autocast("cpu"):
                scores = model(inputs[batch].permute(0, 3, 1, 2).float() / STEPS).float()
            optimiser.zero_grad()
            nn.functional.cross_entropy(scores, answers[batch], label_smoothing=0.005).backward()
            optimiser.step()
            schedule.step()
            right += int((scores.argmax(1) == answers[batch]).sum())
        print(f"Pass {epoch + 1}: {right / (batches * BATCH):.2%} right", flush=True)
    return model


def main() -> None:
    shapes, labels = zip(*map(examples, range(BOARDS)), strict=True)
    shapes, labels = np.concatenate(shapes), np.concatenate(labels)
    np.savez_compressed(WEIGHTS, *as_arrays(trained(shapes, labels)))


if __name__ == "__main__":
    main()
