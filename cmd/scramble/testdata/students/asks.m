% A script that asks, and leaves its result in a variable.
I = imread(input('picture: ', 's'));
key = input('key: ');
rand('state', key);
C = reshape(I(randperm(numel(I))), size(I));
