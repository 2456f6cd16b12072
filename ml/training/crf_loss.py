"""The loss of a linear-chain CRF. Its gradient is known, so autograd need not follow the loop over the tokens."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torchcrf import CRF

Array = NDArray[np.float64]


def crf_loss(crf: CRF, emissions: Tensor, states: Tensor, mask: Tensor) -> Tensor:
    """The negative log-likelihood of `states`, summed over the rows."""
    position = torch.arange(mask.shape[1], device=mask.device)
    is_first, is_last = (position == 0)[:, None], (position == mask.sum(dim=1, keepdim=True) - 1)[..., None]
    scores = emissions + is_first * crf.start_transitions + is_last * crf.end_transitions
    arrays = (values.detach().double().cpu().numpy() for values in (scores, crf.transitions, mask))
    log_total, visits, moves = (torch.as_tensor(values).to(scores) for values in _expected(*arrays))
    right = functional.one_hot(states, crf.num_tags) * mask[..., None]
    right_moves = right[:, :-1].flatten(0, 1).T @ right[:, 1:].flatten(0, 1)
    expected = (visits * scores).sum() + (moves * crf.transitions).sum()
    return log_total + (expected - expected.detach()) - (right * scores).sum() - (right_moves * crf.transitions).sum()


def _expected(scores: Array, transitions: Array, mask: Array) -> tuple[Array, Array, Array]:
    """Forward-backward: the log of the sum over all paths, and how often they visit each state and make each move."""
    peaks = scores.max(axis=2)
    weights, moves = np.exp(scores - peaks[..., None]), np.exp(transitions)
    forward, backward, totals = weights.copy(), np.ones_like(weights), np.ones_like(peaks)
    for step in range(scores.shape[1]):
        ahead = forward[:, step - 1] @ moves * weights[:, step] if step else weights[:, 0]
        totals[:, step] = ahead.sum(axis=1)
        forward[:, step] = ahead / totals[:, step, None]
    weights *= (mask / totals)[..., None]
    for step in range(scores.shape[1] - 1, 0, -1):
        backward[:, step - 1] = (weights[:, step] * backward[:, step]) @ moves.T + (1 - mask[:, step, None])
    made = np.tensordot(forward[:, :-1], (weights * backward)[:, 1:], axes=([0, 1], [0, 1])) * moves
    return ((np.log(totals) + peaks) * mask).sum(), forward * backward * mask[..., None], made
