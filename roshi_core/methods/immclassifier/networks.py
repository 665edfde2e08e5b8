"""Small networks with a sigmoid output per tree node, trained on labels that may leave nodes open."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numba
import numpy as np
from scipy.special import expit

HIDDEN_UNITS = (200, 400, 200)
DROPOUT = 0.2
# The paper's five epochs in batches of 4,096 are a handful of steps on references of this size.
STEPS, BATCH_SIZE = 200, 128
LEARNING_RATE, WEIGHT_DECAY = 2e-3, 1e-3

Network = Sequence[np.ndarray]
"""Each layer's weights, with its biases as the last row."""
Batch = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Inputs, target bits, and each bit's weight in the loss: zero for one that the label leaves open."""


def predict(network: Network, inputs: np.ndarray) -> np.ndarray:
    for layer in network[:-1]:
        inputs = inputs @ layer[:-1]
        inputs += layer[-1]
        np.maximum(inputs, 0, out=inputs)
    return expit(inputs @ network[-1][:-1] + network[-1][-1])


def gradients(network: Network, batch: Batch, rng: np.random.Generator, dropout: float = DROPOUT) -> list[np.ndarray]:
    """Of the weighted binary cross-entropy, summed over nodes and averaged over the batch."""
    inputs, bits, weights = batch
    active, scale = [inputs], np.float32(1 / (1 - dropout))
    for layer in network[:-1]:
        summed = active[-1] @ layer[:-1] + layer[-1]
        active.append(summed * scale * ((summed > 0) & (rng.random(summed.shape, np.float32) >= dropout)))
    error = (expit(active[-1] @ network[-1][:-1] + network[-1][-1]) - bits) * weights / len(inputs)
    found = [np.empty_like(layer) for layer in network]
    for depth in reversed(range(len(network))):
        np.matmul(active[depth].T, error, out=found[depth][:-1])
        found[depth][-1] = error.sum(0)
        if depth:
            error = error @ network[depth][:-1].T * scale * (active[depth] > 0)
    return found


def train_network(next_batch: Callable[[np.random.Generator], Batch], seed: int) -> Network:
    """Adam, with a learning rate that falls to zero over the second half."""
    rng = np.random.default_rng(seed)
    inputs, bits, _ = next_batch(rng)
    network = []
    for before, after in pairwise((inputs.shape[1], *HIDDEN_UNITS, bits.shape[1])):
        network.append(np.r_[rng.normal(0, np.sqrt(2 / before), (before, after)), np.zeros((1, after))].astype("f4"))
    network[-1] *= 0.1
    moments = [np.zeros((2, layer.size), np.float32) for layer in network]
    for step in range(1, STEPS + 1):
        rate = LEARNING_RATE * min(1, 2 * (1 - step / STEPS)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for layer, gradient, moment in zip(network, gradients(network, next_batch(rng), rng), moments, strict=True):
            _adam_step(
                layer.ravel(), gradient.ravel(), moment[0], moment[1], np.float32(rate), np.float32(WEIGHT_DECAY)
            )
    return network


@numba.njit(nogil=True, cache=True, error_model="numpy")
def _adam_step(
    weights: np.ndarray, gradient: np.ndarray, mean: np.ndarray, square: np.ndarray, rate: np.float32, decay: np.float32
) -> None:
    for i in range(len(weights)):
        # The small constant keeps the moments of dead units out of the subnormal range, where arithmetic crawls.
        slope = gradient[i] + decay * weights[i] + np.float32(1e-12)
        mean[i] += np.float32(0.1) * (slope - mean[i])
        square[i] += np.float32(0.01) * (slope * slope - square[i])
        weights[i] -= rate * mean[i] / (np.sqrt(square[i]) + np.float32(1e-7))
