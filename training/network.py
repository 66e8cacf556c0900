"""The network, and the file in which the reader gets it."""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from alphabet import ALPHABET, FRAME, HEIGHT, MACHINES, PITCH
from fonts import machine_font

Pair = tuple[int, int]
# The channels of the first three layers, and of all the rest.
Widths = tuple[int, int, int, int]
WIDE: Widths = (32, 64, 64, 176)
NARROW: Widths = (24, 48, 48, 128)
# After the classes: the cosine and sine of the frame's place in its cell, inverse, underlined, each machine.
OUTPUTS = len(ALPHABET) + 4 + len(MACHINES)


class Layer(nn.Module):
    def __init__(
        self,
        channels: Pair,
        kernel: Pair,
        stride: Pair = (1, 1),
        padding: Pair = (0, 0),
        dilation: int = 1,
        residual: bool = False,
    ) -> None:
        super().__init__()
        self.shape = (channels[1], *kernel, channels[0])
        self.stride, self.padding, self.dilation, self.residual = stride, padding, dilation, residual
        inputs = channels[0] * kernel[0] * kernel[1]
        # Kept as a matrix, which is what the Muon optimiser takes.
        self.weight = nn.Parameter(torch.randn(channels[1], inputs) / inputs**0.5)
        self.norm = nn.BatchNorm2d(channels[1], momentum=0.03)
        if residual:
            nn.init.constant_(self.norm.weight, 0.4)

    def convolved(self, x: Tensor) -> Tensor:
        weight = self.weight.view(self.shape).permute(0, 3, 1, 2)
        return functional.conv2d(x, weight, None, self.stride, self.padding, (1, self.dilation))

    def forward(self, x: Tensor) -> Tensor:
        y = functional.relu(self.norm(self.convolved(x)), inplace=True)
        return x + y if self.residual else y

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights and biases with the normalisation worked into them."""
        assert self.norm.running_var is not None and self.norm.running_mean is not None
        scale = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
        return (self.weight * scale[:, None]).view(self.shape), self.norm.bias - self.norm.running_mean * scale


class Network(nn.Module):
    def __init__(self, widths: Widths = WIDE) -> None:
        super().__init__()
        first, second, third, rest = widths
        self.stack = [
            Layer((1, first), (6, 6), (2, 2), (2, 2)),
            Layer((first, second), (4, 4), (2, 2), (1, 1)),
            Layer((second, third), (3, 3), (2, 1), (1, 1)),
            Layer((third, rest), (4, 1)),
            *(Layer((rest, rest), (1, 3), (1, 1), (0, step), step, True) for step in (1, 2, 4, 7, 1)),
        ]
        self.layers = nn.Sequential(*self.stack)
        self.head = nn.Linear(rest, OUTPUTS)

    def forward(self, ink: Tensor) -> Tensor:
        """Rows by height by width, to rows by frames by outputs."""
        features = self.layers(ink[..., None].permute(0, 3, 1, 2))
        outputs: Tensor = self.head(features.permute(0, 2, 3, 1)[:, 0])
        return outputs


@torch.no_grad()
def export(network: Network, path: Path) -> None:
    """The format is in docs/training.md."""
    layers, body = [], b""

    def add(weight: Tensor, bias: Tensor, **fields: object) -> None:
        nonlocal body
        scale = weight.abs().amax((1, 2, 3)).clamp(min=1e-9) / 127
        whole = (weight.permute(1, 2, 3, 0) / scale).round().numpy().astype(np.int8)
        layers.append({"shape": whole.shape, **fields})
        body += scale.numpy().astype("<f4").tobytes() + bias.numpy().astype("<f4").tobytes() + whole.tobytes()

    for layer in network.stack:
        role = "residual" if layer.residual else "plain"
        add(*layer.folded(), stride=layer.stride, padding=layer.padding, dilation=layer.dilation, role=role)
    head = network.head
    add(head.weight[:, None, None], head.bias.detach(), stride=(1, 1), padding=(0, 0), dilation=1, role="last")
    sizes = {"pitch": PITCH, "height": HEIGHT, "frame": FRAME}
    repertoires = {name: {text for rom in roms for text in machine_font(rom)} for name, roms in MACHINES.items()}
    names = {
        "alphabet": ALPHABET,
        "machines": [{"name": name, "characters": "".join(sorted(repertoires[name]))} for name in MACHINES],
    }
    header = json.dumps({"version": 1, **sizes, **names, "layers": layers}).encode()
    path.write_bytes(len(header).to_bytes(4, "little") + header + body)


@torch.no_grad()
def imported(path: Path) -> Network:
    """The network that `export` wrote, for reading and not for training."""
    with path.open("rb") as file:
        layers = json.loads(file.read(int.from_bytes(file.read(4), "little")))["layers"]
        first, second, third, rest = (layer["shape"][3] for layer in layers[:4])
        network = Network((first, second, third, rest))
        targets = [(layer.weight, layer.norm.bias) for layer in network.stack]
        for layer, (weight, bias) in zip(layers, [*targets, (network.head.weight, network.head.bias)], strict=True):
            scales, biases = np.fromfile(file, "<f4", 2 * len(bias)).reshape(2, -1)
            whole = np.fromfile(file, np.int8, np.prod(layer["shape"])).reshape(-1, len(bias))
            weight.copy_(torch.from_numpy(whole * scales).T)
            bias.copy_(torch.from_numpy(biases))
    for layer in network.stack:
        nn.init.ones_(layer.norm.weight)
    network.eval()
    return network
