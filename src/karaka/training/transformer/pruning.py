"""When the encoder is pruned: a little at a time, so that what is left can take over."""

from math import ceil

import torch

from karaka.networks.prunable import PrunableEncoder

# Shares of the run. Before the first, the encoder has yet to learn what the task needs.
_STARTS_AT, _ENDS_AT = 0.08, 0.55
_STAGES = 100


class Pruning:
    def __init__(self, encoder: PrunableEncoder, final_weights: int) -> None:
        self.encoder, self.final = encoder, final_weights
        self.initial = encoder.living_weights()
        # The encoder of an earlier run may be small enough already.
        self.stage, self.ends_at = (0, _ENDS_AT) if self.initial > self.final else (_STAGES, 0.0)

    @torch.no_grad()
    def after_step(self, done: float) -> None:
        """Call it while the step's gradients are still there."""
        if self.stage < _STAGES:
            for block in self.encoder.blocks:
                block.weigh()
        stage = min(_STAGES, ceil(_STAGES * (done - _STARTS_AT) / (_ENDS_AT - _STARTS_AT)))
        if stage > self.stage:
            self.stage = stage
            # The first units are cheap to lose, so the pace slows as they run out.
            self.encoder.prune(
                self.final + (self.initial - self.final) * (1 - stage / _STAGES) ** 3
            )
