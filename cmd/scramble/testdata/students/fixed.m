% A script with fixed names, plots, and its function at the end, as MATLAB has it.
clc; clear all; close all;
I = imread('lena.png');
figure; subplot(1, 2, 1); imshow(I); title('plain'); imhist(I(:, :, 1)); hist(double(I(:))); image(I);
imwrite(flipped(I), 'cipher.png');

function B = flipped(A)
  B = bitxor(flip(A, 2), 90);
end
