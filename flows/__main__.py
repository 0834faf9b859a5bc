from oncomart.flows.commands.cli import main

main()
