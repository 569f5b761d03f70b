"""Compile one sentence, look at its program, and then compare several in a batch."""

import numpy as np
import opt_einsum

import pregroup

diagram = pregroup.parse("Alice quickly gave Bob a red book.")
for word in diagram.words:
    print(f"{word.text:8} {word.type}")

# With dense tensors the program is an ordinary einsum, which any library can run.
program = pregroup.compile(diagram, pregroup.Model.random(n=8, s=8, seed=0))
print(program.equation, program, sep="\n")
elsewhere = opt_einsum.contract(program.equation, *program.operands, optimize=program.path)
print("opt_einsum agrees:", np.allclose(program.evaluate(), elsewhere, atol=1e-4))

# With no model named, the words come from the default model.
sentences = ["The dog bit the man.", "The man was bitten by the dog.", "The man bit the dog.", "Prices rose."]
vectors = pregroup.embed(sentences)
vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
for sentence, cosine in zip(sentences, vectors @ vectors[0], strict=True):
    print(f"{cosine:5.2f}  {sentence}")
