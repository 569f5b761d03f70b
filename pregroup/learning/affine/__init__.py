"""The learner of the affine model: `pregroup learn --model affine`."""
