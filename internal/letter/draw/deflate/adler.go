package deflate

import "encoding/binary"

// adler32 is hash/adler32's checksum, taken sixteen bytes at a time. A byte at a
// time would cost as much as finding the matches.
func adler32(data []byte) uint32 {
	const (
		modulus = 65521
		// A word is split into its even and its odd bytes, four to a number. A
		// product's top 16 bits are then the sum of each byte times its weight.
		alternate   = 0x00ff_00ff_00ff_00ff
		ones        = 0x0001_0001_0001_0001
		evenWeights = 0x0008_0006_0004_0002
		// safeBytes cannot overflow the sums.
		safeBytes = 1 << 20
	)
	sum, sumOfSums := uint64(1), uint64(0)
	for len(data) >= 16 {
		part := data[:min(len(data), safeBytes)&^15]
		for data = data[len(part):]; len(part) >= 16; part = part[16:] {
			first, second := binary.LittleEndian.Uint64(part), binary.LittleEndian.Uint64(part[8:])
			firstOdd, secondOdd := first>>8&alternate, second>>8&alternate
			firstPairs := first&alternate + firstOdd
			pairs := firstPairs + second&alternate + secondOdd
			// An odd byte weighs one less than its neighbour, and the first word eight more than the second.
			sumOfSums += 16*sum + (pairs*evenWeights+(8*firstPairs-firstOdd-secondOdd)*ones)>>48
			sum += pairs * ones >> 48
		}
		sum, sumOfSums = sum%modulus, sumOfSums%modulus
	}
	for _, b := range data {
		sum += uint64(b)
		sumOfSums += sum
	}
	return uint32(sumOfSums%modulus<<16 | sum%modulus)
}
