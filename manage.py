#!/usr/bin/env python3
from vtt.cli import main

if __name__ == "__main__":
    main()
