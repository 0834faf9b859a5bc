from oncomart.flows.cli import main

main()
