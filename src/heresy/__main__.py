from heresy.cli import main

raise SystemExit(main())
