"""A narrow network that starts as the most useful channels of a wide one, and is then taught by it."""

import torch
from torch import Tensor
from torch.nn import functional

from alphabet import ALPHABET
from network import NARROW, Network

# About the size at which training leaves a weight, so that the same rate suits it.
USUAL_WEIGHT = 0.1
# Softened scores show the runners-up, which the reader needs as much as the winner.
SOFTENING = 2
OVER_ROWS_AND_FRAMES = (0, 2, 3)


@torch.no_grad()
def narrowed(wide: Network, ink: Tensor) -> Network:
    """`wide` is as imported. A channel's use is how much it varies over `ink`, times the weights that read it."""
    inputs = [ink[:, None]]
    for layer in wide.stack:
        inputs.append(layer(inputs[-1]))
    readers = [layer.weight.view(layer.shape) for layer in wide.stack[1:]] + [wide.head.weight]
    uses = [
        x.std(OVER_ROWS_AND_FRAMES) * reader.flatten(0, -2).norm(dim=0)
        for x, reader in zip(inputs[1:], readers, strict=True)
    ]
    # The residual layers add to one set of channels, and so keep the same ones.
    shared = torch.stack([use / use.mean() for use in uses[3:]]).sum(0)
    chosen = [use.topk(width).indices for use, width in zip([*uses[:3], shared], NARROW, strict=True)]

    narrow = Network(NARROW)
    read = torch.tensor([0])
    for at, (old, new) in enumerate(zip(wide.stack, narrow.stack, strict=True)):
        kept = chosen[min(at, 3)]
        weight = old.weight.view(old.shape)[kept][..., read].flatten(1)
        new.weight.copy_(functional.normalize(weight) * weight.shape[1] ** 0.5 * USUAL_WEIGHT)
        spread, mean = torch.std_mean(old.norm(old.convolved(inputs[at]))[:, kept], OVER_ROWS_AND_FRAMES)
        new.norm.weight.copy_(spread)
        new.norm.bias.copy_(mean)
        read = kept
    narrow.head.weight.copy_(wide.head.weight[:, read])
    narrow.head.bias.copy_(wide.head.bias)
    return narrow


def disagreement(outputs: Tensor, taught: Tensor) -> Tensor:
    """How far the scores for each frame's characters are from the teacher's."""
    own, teachers = (
        (each[..., : len(ALPHABET)].float() / SOFTENING).log_softmax(2).flatten(0, 1) for each in (outputs, taught)
    )
    return functional.kl_div(own, teachers, reduction="batchmean", log_target=True) * SOFTENING
