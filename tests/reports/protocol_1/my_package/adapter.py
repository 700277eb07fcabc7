import platform
import subprocess

from agent_shell_contract.adapters import Adapter
from agent_shell_contract.dialects import shell_argv
from agent_shell_contract.protocol import CommandResult, Feature, Hello, Refused

class Mine(Adapter):
    option_names = ()  # the keys of --adapter-option, whose values are in self.options

    def hello(self):
        runner = f"subprocess.run {platform.python_version()}"
        return Hello("mine", "1", runner, frozenset({Feature.SHELL, Feature.STDIN}))

    def open(self, request):
        self.session = request

    def run(self, request):
        argv = shell_argv(self.session.shell, request.command)
        try:
            done = subprocess.run(argv, cwd=self.session.cwd, timeout=request.timeout,
                                  input=(request.stdin or "").encode(), capture_output=True)
            code, timed_out = done.returncode, False
        except subprocess.TimeoutExpired as expired:
            done, code, timed_out = expired, None, True
        except OSError as error:
            raise Refused(str(error)) from error
        out, err = ((data or b"").decode(errors="replace") for data in (done.stdout, done.stderr))
        return CommandResult(out, err, code, timed_out)
