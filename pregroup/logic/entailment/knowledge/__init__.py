"""What a proof may assume, besides its premises."""
