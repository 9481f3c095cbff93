from karaka.cli import main

main()
