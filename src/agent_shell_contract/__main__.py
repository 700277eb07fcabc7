import sys

from agent_shell_contract.cli import main

sys.exit(main())
