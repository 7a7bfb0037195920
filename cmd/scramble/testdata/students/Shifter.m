% A method of a class.
classdef Shifter
  properties
    key
  end
  methods
    function self = Shifter(key)
      self.key = key;
    end
    function B = encode(self, A)
      B = bitxor(circshift(A, self.key), 200);
    end
  end
end
