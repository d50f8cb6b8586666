"""`python -m training PHOTOS`."""

from training.pipeline import main

if __name__ == "__main__":
    main()
