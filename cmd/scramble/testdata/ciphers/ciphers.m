% The ciphers of ciphers.py, in MATLAB's column order. The file's own is the S-box.
function c = ciphers(a, key)
  [order, mask] = draw(key, numel(a));
  disp("encrypting");
  c = reshape(mod(cumsum(substitute(bitxor(double(a(order)), mask))), 256), size(a));
  figure; imshow(uint8(c)); title("encrypted");
end

function y = substitute(x)
  rand("state", 5);
  table = randperm(256) - 1;
  y = table(x + 1);
end

function [order, mask] = draw(key, count)
  rand("state", mod(key * 2^52, 2^31));
  order = randperm(count);
  mask = randi(256, 1, count) - 1;
end

function c = by_turns(a, key)
  [order, mask] = draw(key, numel(a));
  x = double(a(order));
  x(1:3:end) = 255 - x(1:3:end);
  x(2:3:end) = bitxor(x(2:3:end), mask(2:3:end));
  x(3:3:end) = mod(x(3:3:end) + mask(3:3:end), 256);
  c = uint8(reshape(x, size(a)));
end

function c = rounds(a, key)
  [order, mask] = draw(key, numel(a));
  x = double(a(:))';
  for round = 1:3
    bits = mod(floor(bitxor(x(order), mask) ./ 2 .^ (0:7)'), 2);
    x = 2 .^ (0:7) * mod(cumsum(bits, 2), 2);
  end
  c = reshape(x, size(a));
end

function a = undo_rounds(c, key)
  [order, mask] = draw(key, numel(c));
  x = double(c(:))';
  for round = 1:3
    x(order) = bitxor(bitxor(x, [0, x(1:end - 1)]), mask);
  end
  a = reshape(x, size(c));
end

function c = hill(a, key)
  c = reshape(mod(key * reshape(double(a), rows(key), []), 256), size(a));
end

function a = parity(a, key)
  [~, turns] = draw(key, rows(a));
  for pass = 1:2
    for y = 1:rows(a)
      a(y, :, :) = circshift(a(y, :, :), turns(y) * (1 - 2 * mod(sum(a(y, :)), 2)), 2);
    end
    a = permute(a, [2 1 3]);
  end
end

function c = hashed(a, key)
  [~, mask] = draw(key * hex2dec(hash("sha256", char(a(:)'))(1:8)) / 2^32, numel(a));
  c = bitxor(a, uint8(reshape(mask, size(a))));
end

% Rounds of substitutions and sums within each block stand in for AES.
function c = ecb(a, key)
  [~, mask] = draw(key, 16);
  x = reshape(double(a), 16, []);
  for round = 1:4
    x = flipud(substitute(mod(cumsum(x) + mask', 256)));
  end
  c = reshape(x, size(a));
end

function [c, key] = fresh(a)
  key = uint8(randi(256, size(a)) - 1);
  c = bitxor(a, key);
end

function a = undo_fresh(c, key)
  a = bitxor(c, key);
end

function c = colour_only(a, key)
  pixels = reshape(a, [], 3);
  c = reshape(pixels(draw(key, rows(a) * columns(a)), :), rows(a), columns(a), 3);
end

function c = fails_on_black(a, key)
  assert(max(a(:)) > 0, "division by zero");
  c = hashed(a, key);
end

function c = asks(a)
  c = bitxor(a, input("key? "));
end

function a = leaves(a)
  exit(3);
end

function c = overflows(a)
  c = double(a) + 300;
end

function a = same(a)
end

function a = kind_of_key(a, key)
  error("%s", jsonencode(key));
end
