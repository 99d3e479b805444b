from stopsql.cli import main

main()
