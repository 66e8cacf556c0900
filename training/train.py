"""Trains the recogniser on made-up rows. See docs/training.md."""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from alphabet import ALPHABET, MACHINES
from faces import Face, any_face, machine_face
from narrowing import disagreement, narrowed
from network import Network, export, imported
from rows import Example, examples

ROWS_A_STEP = 48
ROWS_A_FACE = 16
POOL = 4800
Batch = tuple[Tensor, Tensor, Tensor]


def batches(some_face: Callable[[], Face]) -> Iterator[Batch]:
    """Each pool of rows is shown twice, as making a row costs nearly as much as learning from it."""
    while True:
        pool: list[Example] = []
        while len(pool) < POOL:
            pool += examples(some_face(), ROWS_A_FACE)
        for _ in range(2):
            random.shuffle(pool)
            for at in range(0, POOL, ROWS_A_STEP):
                parts = zip(*pool[at : at + ROWS_A_STEP], strict=True)
                ink, classes, traits = (torch.from_numpy(np.stack(part)) for part in parts)
                yield ink, classes, traits


def judged(outputs: Tensor, classes: Tensor, traits: Tensor) -> tuple[Tensor, float, float]:
    """The loss; the share of inked cells misread at their middles; and the share that it expects to misread."""
    scores, place, flags = outputs.float().split([len(ALPHABET), 2, 2 + len(MACHINES)], 2)
    angle = (traits[..., 0] - 0.5) * 2 * torch.pi
    # A frame near the edge of its cell is not asked which cell it is in.
    weight = (angle.cos() + 0.6).clamp(0, 1)
    naming = functional.cross_entropy(scores.flatten(0, 1), classes.flatten(), reduction="none").view_as(weight)
    flagging = functional.binary_cross_entropy_with_logits(flags, traits[..., 1:], reduction="none")
    flagging = flagging[..., :2].sum(2) + flagging[..., 2:].sum(2) * (classes > 0) * 0.15
    placing = (place - torch.stack([angle.cos(), angle.sin()], 2)).square().sum(2)
    loss = ((naming + flagging) * weight).sum() / weight.sum() + placing.mean() * 0.5
    middles = (angle.abs() < 0.9) & (classes > 0)
    sureness, named = scores.detach()[middles].softmax(1).max(1)
    return loss, (named != classes[middles]).float().mean().item(), 1 - sureness.mean().item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write weights.bin and checkpoint.pt")
    parser.add_argument("--steps", type=int, default=10000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--machines", action="store_true", help="show it only the machines' own faces")
    parser.add_argument("--teacher", type=Path, help="the weights of a wide network, to make a narrow one from")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    random.seed(options.seed)
    np.random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)

    lessons = batches(machine_face if options.machines else any_face)
    teacher = imported(options.teacher) if options.teacher else None
    network = narrowed(teacher, next(lessons)[0]) if teacher else Network()
    if options.start:
        network.load_state_dict(torch.load(options.start))
    matrices = [layer.weight for layer in network.stack[1:]]
    others = [each for each in network.parameters() if all(each is not matrix for matrix in matrices)]
    optimisers = [
        torch.optim.Muon(matrices, options.rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, options.rate, betas=(0.9, 0.98), weight_decay=0.01),
    ]
    recent: list[tuple[float, float, float]] = []
    for step, (ink, classes, traits) in zip(range(1, options.steps + 1), lessons, strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            outputs = network(ink)
        loss, wrong, expected = judged(outputs, classes, traits)
        if teacher:
            with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
                taught = teacher(ink)
            loss = loss + disagreement(outputs, taught)
        torch.autograd.backward(loss)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = options.rate * min(step / 60, 1.01 - step / options.steps)
            optimiser.step()
            optimiser.zero_grad()
        recent.append((loss.item(), wrong, expected))
        if step % 200 == 0 or step == options.steps:
            figures = "loss {:.4f}, {:.2%} wrong, {:.2%} expected".format(*np.mean(recent, 0))
            recent.clear()
            print(f"step {step}: {figures}, {time.process_time():.0f} s", flush=True)
            torch.save(network.state_dict(), options.folder / "checkpoint.pt")
            export(network, options.folder / "weights.bin")


if __name__ == "__main__":
    main()
