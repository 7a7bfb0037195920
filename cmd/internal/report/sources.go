package report

// These are where the tests and attacks were published.
const (
	shannon = "C. E. Shannon, A mathematical theory of communication, Bell System Technical Journal 27, 1948"
	chenMao = "G. Chen, Y. Mao and C. K. Chui, A symmetric image encryption scheme based on 3D chaotic cat maps, " +
		"Chaos, Solitons and Fractals 21, 2004"
	wuLocalEntropy = "Y. Wu and others, Local Shannon entropy measure with statistical tests for image randomness, " +
		"Information Sciences 222, 2013"
	wuNPCR = "Y. Wu, J. P. Noonan and S. Agaian, NPCR and UACI randomness tests for image encryption, " +
		"Journal of Selected Areas in Telecommunications, 2011"
	wangSSIM = "Z. Wang and others, Image quality assessment: from error visibility to structural similarity, " +
		"IEEE Transactions on Image Processing 13, 2004"
	fridrich = "J. Fridrich, Symmetric ciphers based on two-dimensional chaotic maps, " +
		"International Journal of Bifurcation and Chaos 8, 1998"
	liPermutations = "S. Li and others, A general quantitative cryptanalysis of permutation-only multimedia ciphers " +
		"against plaintext attacks, Signal Processing: Image Communication 23, 2008"
	chenCiphertexts = "J. Chen, L. Chen and Y. Zhou, Universal chosen-ciphertext attack for a family of " +
		"image encryption schemes, arXiv 1903.11987"
	alvarezLi = "G. Alvarez and S. Li, Some basic cryptographic requirements for chaos-based cryptosystems, " +
		"International Journal of Bifurcation and Chaos 16, 2006"
)
