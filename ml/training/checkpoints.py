"""The state of a training after each epoch, from which the same command goes on."""

from dataclasses import dataclass
from pathlib import Path

import torch


@dataclass(frozen=True)
class Checkpoint:
    """`run` is a digest of all that the training depends on; the state of another run is passed over."""

    file: Path
    run: str

    def save(self, epochs: int, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> None:
        state = {"run": self.run, "epochs": epochs, "network": network.state_dict(), "adam": optimizer.state_dict()}
        partial = self.file.with_name(f"{self.file.name}.part")
        with partial.open("wb") as stream:
            torch.save(state, stream)
        partial.replace(self.file)

    def restore(self, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> int:
        """The number of epochs that are done."""
        state = torch.load(self.file, map_location="cpu", weights_only=True) if self.file.exists() else {}
        if state.get("run") != self.run:
            return 0
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["adam"])
        return state["epochs"]
