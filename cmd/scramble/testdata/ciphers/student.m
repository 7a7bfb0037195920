% student.m IN OUT MOVES MASK CHAIN: the ciphers of student.py, in MATLAB's column order.
arguments = argv();
[source, target, moves, mask, chain] = arguments{:};
image = imread(source);
if islogical(image)  % Octave reads an image of only black and white so.
  image = uint8(image) * 255;
end
if size(image, 3) == 1  % And it reads one of only greys as grey.
  image = repmat(image, 1, 1, 3);
end
rand("seed", 42);

data = double(image(:));
if strcmp(moves, "pixels")
  pixels = reshape(data, [], 3);
  data = reshape(pixels(randperm(rows(pixels)), :), [], 1);
elseif strcmp(moves, "samples")
  data = data(randperm(numel(data)));
else
  bits = mod(floor(data ./ 2 .^ (0:7)), 2);
  data = reshape(bits(randperm(numel(bits))), [], 8) * 2 .^ (0:7)';
end

stream = floor(256 * rand(size(data)));
if strcmp(mask, "add")
  data = mod(data + stream, 256);
elseif strcmp(mask, "xor")
  data = bitxor(data, stream);
end

if strcmp(chain, "add")
  data = mod(cumsum(data) + 167, 256);
elseif strcmp(chain, "xor")
  bits = mod(floor(data ./ 2 .^ (0:7)), 2);
  data = bitxor(mod(cumsum(bits), 2) * 2 .^ (0:7)', 167);
end

imwrite(reshape(uint8(data), size(image)), target);
