"""The kernel that each tab gets."""

import sys
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets.config import Config


class OwnInterpreter(KernelSpecManager):
    """Runs every notebook in this process's Python, whatever kernels the user has installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        argv += ["--HistoryManager.enabled=False", "--InteractiveShellApp.ignore_cwd=True"]
        argv += ["--InteractiveShell.colors=nocolor"]
        # An IPython folder of its own keeps the user's start-up scripts out of the kernel.
        argv += ["--ipython-dir", self.parent.connection_dir]  # type: ignore[union-attr]
        metadata = {"supported_encryption": "curve"}
        return KernelSpec(argv=argv, language="python", display_name="Python 3", metadata=metadata)

    def get_all_specs(self) -> dict[str, Any]:
        return {"python3": {"spec": self.get_kernel_spec("python3").to_dict()}}


def kernel_config() -> Config:
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = OwnInterpreter
    if zmq.has("curve"):
        # Otherwise any user of the machine could subscribe to what the kernel sends.
        config.MappingKernelManager.transport_encryption = "auto"
    # A restarted kernel would hold no dashboard, so report the death at once instead.
    config.KernelRestarter.restart_limit = 0
    config.KernelRestarter.time_to_dead = 1.0
    # For tabs that were closed before they connected. The websocket handler sees to the rest.
    config.MappingKernelManager.cull_idle_timeout = 120
    config.MappingKernelManager.cull_interval = 15
    config.MappingKernelManager.buffer_offline_messages = False
    # These limits drop messages, and are meant for runaway print loops.
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    return config
